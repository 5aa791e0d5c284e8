import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ApiDocument } from "@/components/api-reference/document";
import { ReferenceScreen } from "@/components/api-reference/reference-screen";
import { describeApi } from "../api/v1/_operations/describe-api";

export const metadata: Metadata = { title: "API reference" };

let document: ApiDocument | undefined;

// Open to all, like the document that it shows.
export default function ApiReferencePage(): ReactNode {
  document ??= describeApi() as unknown as ApiDocument;
  return (
    <div lang="en">
      <ReferenceScreen document={document} />
    </div>
  );
}
