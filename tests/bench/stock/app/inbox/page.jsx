import { inbox } from "../../approvals";
import { decideAction, submitAction } from "../actions";
import { signedIn } from "../signed-in";

export default async function Inbox() {
  const { items } = await inbox(await signedIn());
  return (
    <form action={submitAction}>
      {items.map(({ id, title, question }) => (
        <p key={id}>
          {title}: {question}
          <button type="submit" formAction={decideAction.bind(null, id)}>
            Approve
          </button>
        </p>
      ))}
    </form>
  );
}
