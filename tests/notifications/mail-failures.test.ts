import { expect, test } from "vitest";
import { sendMail } from "@/lib/notifications/mail-transport";
import { refusal, smtpServer } from "./stand-ins";

const message = { from: "a@example.com", to: "b@example.com", text: "A link" };
const failureOf = (url) => sendMail(message, { url }).catch((error) => error);

test("only a refusal of the mail itself is final, and not one of the password or the pace", async () => {
  const cases = [
    ["onRcptTo", "550 5.1.1 No such user", true],
    ["onMailFrom", "553 5.7.1 Sender address rejected", true],
    ["onData", "552 5.3.4 Message size exceeds fixed limit", true],
    ["onRcptTo", "450 4.2.1 Try later", false],
    ["onData", "432 4.3.2 Concurrent connections limit exceeded", false],
    ["onData", "550 5.4.5 Daily user sending limit exceeded", false],
    ["onData", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", false],
    ["onMailFrom", "530 5.7.57 Client not authenticated to send mail", false],
    ["onAuth", "535 5.7.8 Wrong password", false],
  ];
  const outcomes = cases.map(async ([step, reply]) => {
    const refuse = (given, _, done) => {
      if (step === "onData") given.resume().on("end", () => done(refusal(reply)));
      else done(refusal(reply));
    };
    const url = await smtpServer({ [step]: refuse });
    const failure = await failureOf(url(step === "onAuth" ? "ada:wrong" : ""));
    expect(failure.message).toContain(reply.slice(4));
    return [step, reply, failure.consequence.isFinal === true];
  });
  expect(await Promise.all(outcomes)).toEqual(cases);
});

test("hanging up is final only once the server has the whole mail", async () => {
  const outcomes = ["onRcptTo", "onData"].map(async (step) => {
    const hangUp = new AbortController();
    const stall = (given) =>
      step === "onData" ? given.resume().on("end", () => hangUp.abort()) : hangUp.abort();
    const url = (await smtpServer({ [step]: stall }))();
    return (await sendMail(message, { url }, hangUp.signal).catch((error) => error)).consequence;
  });
  expect(await Promise.all(outcomes)).toEqual([{}, { isFinal: true }]);
});

test("a server that has the mail and never confirms it is not sent another", async () => {
  const url = await smtpServer({ disabledCommands: ["STARTTLS"], onData: (stream) => stream.resume() });
  expect(await failureOf(`${url()}&socketTimeout=700`)).toMatchObject({
    message: expect.stringContaining("probably arrived"),
    consequence: { isFinal: true },
  });
});
