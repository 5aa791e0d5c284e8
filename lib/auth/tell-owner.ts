import { t } from "@/lib/language";
import { queueLetters } from "@/lib/notifications/queue-deliveries";
import type { Person } from "@/lib/org/company/directory";
import { writingTo } from "@/lib/org/people/read-region";
import { config } from "@/lib/platform/config";

/** Emails someone about how they sign in, whatever their email choice, since it may not be their own doing. */
export async function tellOwner(
  person: Person,
  write: () => { subject: string; text: string },
): Promise<void> {
  const letter = await writingTo(person, () => {
    const { subject, text } = write();
    return {
      subject,
      blocks: [{ text, buttons: [{ label: t("Open your account"), url: `${config().appUrl}/account` }] }],
    };
  });
  await queueLetters([{ to: person.email, letter }]);
}
