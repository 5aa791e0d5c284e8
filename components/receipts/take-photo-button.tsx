import { Camera } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "@/lib/language";
import { FileButton } from "../ui/file-button";

export function TakePhotoButton(props: { className?: string; onFiles(files: File[]): void }): ReactNode {
  return (
    <FileButton
      variant="primary"
      icon={Camera}
      label={t("Take a photo")}
      accept="image/*"
      capture="environment"
      {...props}
    />
  );
}
