export const README = `Countersign audit bundle

It holds the whole history of every request that had an event in the period.

  manifest.json   The company, the period and the public key. manifest.sig is its signature.
  index/          The manifest's lists: each request's number, title, total, events and receipts.
  requests/N/     Request N's events, one to a line, and its receipts as they were uploaded.
  company/        Every change to people, roles, settings and policy, from the first day.
  policies/       Each version of the approval policy.
  agents/N/       In an auditor's bundle: what an agent asked as question AN, and the answer.
  names.json      The people and categories that events name by id.

Amounts given as numbers are in minor units, such as cents. Times are in UTC.
A decision's "seen" holds the amounts, rates, receipts and policy version that it was about.

To check it, with no server or password:

  countersign verify FILE --key FINGERPRINT

Take the fingerprint from Countersign itself (Activity, then Audit bundle), never from this bundle.

A bundle that passes is as the holder of that key signed it, and each history in it fits together.
That does not prove that an expense was real, that a time is right, or that no request was left out.
Whoever controls the database can rewrite a whole history before a download. Keep your bundles:
every event in an earlier one must have the same hash in a later one.

The format, and all that it does and does not prove, is in docs/evidence.md of Countersign.
`;
