import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { fingerprintOf } from "@/lib/platform/secrets";

/** A server with a secret of its own would store bank details that the others cannot read. */
export async function requireCompanySecret({ replace }: { replace: boolean }): Promise<void> {
  const secretFingerprint = fingerprintOf(config().secret);
  await db().company.updateMany({
    where: replace ? {} : { secretFingerprint: null },
    data: { secretFingerprint },
  });
  if (await db().company.count({ where: { secretFingerprint: { not: secretFingerprint } } })) {
    throw new Error(
      "This company was set up under another secret. Set APP_SECRET to that one, which is in the first " +
        'server\'s DATA_DIR as "secret" if you never chose one. If it is lost, see --new-secret in docs/backups.md.',
    );
  }
}
