import { createHash } from "node:crypto";
import { approve, inbox, stock, submit } from "../../../../approvals";

async function caller(request) {
  const tokenHash = createHash("sha256")
    .update(request.headers.get("Authorization").slice(7))
    .digest("base64url");
  return (await stock().prisma.user.findUniqueOrThrow({ where: { tokenHash } })).email;
}

export async function GET(request) {
  return Response.json(await inbox(await caller(request)));
}

export async function POST(request, { params }) {
  const [, id] = (await params).path;
  const [email, body] = [await caller(request), await request.json()];
  return Response.json(id ? await approve(email, id) : await submit(email, body));
}
