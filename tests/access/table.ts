import { randomUUID } from "node:crypto";
import {
  ADMIN,
  allow,
  everyoneGets,
  FINANCE,
  INVOLVED,
  MANAGER,
  OVERSEERS,
  OWNER,
  PUBLIC,
  REQUESTER,
  row,
  SIGNED_IN,
  WRITERS,
} from "./rules";
import {
  about,
  absence,
  claim,
  companyStatement,
  draft,
  PEOPLE,
  POLICY,
  picture,
  RATES,
  STATEMENT,
  today,
  upload,
  word,
} from "./samples";

const given = (input, extra = {}) => ({ input, ...extra });
const request = async (s) => ({ id: (await s.request()).id });
const openPayout = async (s) => ({ id: (await s.openPayout()).id });
const savedDraft = (s) => s.add("employee", "PUT /drafts/{id}", draft(), randomUUID());
const budget = { category: "Training", period: "month", amount: "900" };
const allowance = () => ({ name: word(), unit: "km", rate: "0.30" });
const named = () => ({ name: word() });
const field = () => ({ name: word(), type: "text" });
const replacing = (route, make) => async (s) => ({ ...(await s.add("admin", route, make())), input: make() });
const BUDGETERS = allow("finance admin");
const SELF_OR_ADMIN = "employee admin";

const requests = [
  row("POST /requests, submitAction", WRITERS, () => given(claim())),
  row("POST /requests/preview", SIGNED_IN, () => given(claim())),
  row("GET /requests/{id}, GET /requests/{id}/events, GET /requests/{id}/workflow", INVOLVED, request),
  row("GET /requests/{id}/checkpoint", INVOLVED, request),
  row("GET /requests, GET /exports/requests.csv, GET /exports/requests.xlsx", INVOLVED, async (s) => {
    const { title, lines } = await s.request();
    return given({ q: title }, { shows: lines[0].merchant });
  }),
  row("GET /inbox", allow("manager", "employee colleague finance auditor admin"), async (s) =>
    given({ limit: "100" }, { shows: (await s.request()).id }),
  ),
  row("GET /inbox/counts, GET /pre-approvals", SIGNED_IN),
  row("POST /requests/{id}/decisions, decideAction", MANAGER, async (s) => {
    const pending = await s.pending();
    return about(pending, { type: "edit", lines: [{ id: pending.lines[0].id, amount: "1200" }] });
  }),
  row("POST /decisions, decideInBulkAction", MANAGER, async (s) => {
    const { id, version } = await s.pending();
    return given({ decisions: [{ requestId: id, version, type: "approve" }] });
  }),
  row("POST /requests/{id}/resubmit, resubmitAction", REQUESTER, async (s) =>
    about(await s.sentBack(), claim()),
  ),
  row("POST /requests/{id}/withdraw, withdrawAction", REQUESTER, async (s) => about(await s.pending())),
  row("POST /requests/{id}/finish, finishAction", allow("finance", "employee colleague"), (s) =>
    about(s.orphan()),
  ),
  row("POST /requests/{id}/reopen, reopenAction", allow("manager finance", "colleague"), async (s) =>
    about(await s.approved()),
  ),
  // Finance may reopen another's decision, but only with a reason, which this call has no room for.
  row("POST /decisions/undo, undoDecisionsAction", allow("manager finance", "colleague"), async (s) => {
    const { id, version } = await s.approved();
    return given({ decisions: [{ requestId: id, version }] }, { stopsAt: /Say why/ });
  }),
  row("POST /requests/{id}/recode, recodeAction", allow("finance", "colleague"), async (s) => {
    const approved = await s.approved();
    const code = taxCode();
    await s.add("finance", "POST /tax-codes", code);
    return about(approved, { lines: [{ id: approved.lines[0].id, taxCode: code.name }] });
  }),
  row("POST /requests/{id}/release, releaseAction", allow("employee finance", "colleague"), async (s) =>
    about(await s.approved({ kind: "pre_approval" })),
  ),
  row(
    "POST /requests/{id}/comments, commentAction",
    allow("employee manager finance admin", "colleague"),
    async (s) => ({ id: (await s.request()).id, input: { comment: "Why" } }),
  ),
  row("POST /requests/{id}/receipts, addReceiptAction", REQUESTER, async (s) => {
    const { id, lines } = await s.approved();
    return { id, input: { lineId: lines[0].id, receiptId: (await s.newReceipt()).id } };
  }),
  row("POST /requests/{id}/copy, copyRequestAction", REQUESTER, async (s) => ({
    id: (await s.rejected()).id,
    input: { draftId: randomUUID() },
  })),
];

const expenses = [
  row("GET /drafts, GET /card-lines", SIGNED_IN),
  row("GET /drafts/{id}", OWNER, savedDraft),
  row("PUT /drafts/{id}, saveDraftAction", WRITERS, () => ({ id: randomUUID(), input: draft() })),
  // Ids are each person's own, so these two can only reach what is the caller's.
  row("DELETE /drafts/{id}, discardDraftAction", SIGNED_IN, savedDraft),
  row("POST /card-lines/dismiss", SIGNED_IN, given({ ids: [randomUUID()] })),
  row("POST /receipts", WRITERS, async () => upload(await picture())),
  row("GET /receipts/{id}, GET /receipts/{id}/preview, GET /receipts/{id}/file", INVOLVED, (s) =>
    s.receipt(),
  ),
  row("POST /statements/preview, POST /statements/summary", WRITERS, upload(STATEMENT)),
  row("POST /statements", WRITERS, upload(STATEMENT, { paidBy: "company" })),
];

const NOBODYS = given({ cardLineIds: [randomUUID()], receiptIds: [randomUUID()] });

const unfiled = [
  row("GET /unfiled, GET /statements", SIGNED_IN),
  row("GET /suggested-category", SIGNED_IN, given({ merchant: "Cafe" })),
  row("POST /unfiled/file, fileItemsAction", WRITERS, () =>
    given({ draftId: randomUUID(), cardLineIds: [], receiptIds: [] }),
  ),
  row("POST /unfiled/personal, markPersonalAction", OWNER, async (s) =>
    given({ cardLineIds: [(await s.cardLine()).id] }),
  ),
  // These pass over whatever is not the caller's.
  row(
    "POST /unfiled/remove, removeUnfiledAction, POST /unfiled/restore, restoreUnfiledAction",
    SIGNED_IN,
    NOBODYS,
  ),
  row("PUT /card-lines/{id}/receipt, pairReceiptAction", OWNER, async (s) => ({
    id: (await s.cardLine()).id,
    input: { receiptId: null },
  })),
  row("DELETE /statements/{id}, undoImportAction", OWNER, async (s) => ({
    id: (await s.cardLine()).importId,
  })),
];

const statement = async (s) => ({ id: (await s.statement()).id });

const companyCards = [
  row("GET /cards, GET /cards/statements", OVERSEERS),
  row("POST /cards/statements", FINANCE, () => upload(companyStatement())),
  row("PUT /cards/{digits}, assignCardAction", FINANCE, {
    id: "7002",
    input: { holder: "lead@example.com" },
  }),
  row("GET /cards/statements/{id}, GET /cards/statements/{id}/rows", OVERSEERS, statement),
  row("POST /cards/statements/{id}/reminders, remindHoldersAction", FINANCE, async (s) => ({
    ...(await statement(s)),
    input: {},
  })),
  row("PATCH /cards/transactions/{id}, leaveOutAction", FINANCE, async (s) => {
    const { items } = await s.api("finance", "GET /cards/statements/{id}/rows", await statement(s));
    return { id: items.find(({ amount }) => amount.amount < 0).id, input: { leftOut: true } };
  }),
  row("DELETE /cards/statements/{id}, undoStatementAction", FINANCE, statement),
];

const money = [
  row(
    "GET /rates, GET /payouts, GET /reports, GET /journal, GET /journal/batches, GET /audit/key",
    OVERSEERS,
  ),
  row("POST /rates, setRateAction", FINANCE, given({ date: "2020-01-02", currency: "EUR", rate: "1.1" })),
  row("POST /rates/preview", FINANCE, given({ date: "2020-01-03", currency: "EUR", rate: "1.1" })),
  row("PUT /rates/{id}, correctRateAction, POST /rates/{id}/preview", FINANCE, async (s) => ({
    ...(await s.rate()),
    input: { rate: "1.3" },
  })),
  row("DELETE /rates/{id}, deleteRateAction", FINANCE, (s) => s.rate()),
  row("POST /rates/ecb", FINANCE, upload(RATES)),
  row("GET /me/payment", SIGNED_IN),
  row("PATCH /me/payment, setPaymentDetailsAction", WRITERS, given({ currency: "USD" })),
  row("GET /payer-accounts, GET /payables", FINANCE),
  row(
    "PUT /payer-accounts, setPayerAccountsAction",
    FINANCE,
    given({ sepa: { name: "Us", iban: "DE89370400440532013000", bic: "COBADEFFXXX" }, nacha: null }),
  ),
  row("POST /payouts, createPayoutAction", FINANCE, async (s) =>
    given({ format: "csv", requestIds: [(await s.approved()).id] }),
  ),
  row("GET /payouts/{id}, GET /payouts/{id}/payments", OVERSEERS, openPayout),
  row("GET /payouts/{id}/file", FINANCE, openPayout),
  row("POST /payouts/{id}/paid, markPayoutPaidAction", FINANCE, async (s) => ({ id: (await s.payout()).id })),
  row("POST /payouts/{id}/cancel, cancelPayoutAction", FINANCE, async (s) => ({
    id: (await s.payout()).id,
    input: {},
  })),
  row("POST /payments/{id}/return, returnPaymentAction", FINANCE, async (s) => ({
    id: (await s.payment()).id,
    input: { reason: "Why" },
  })),
  row("POST /payments/{id}/corrections, correctPaymentAction", FINANCE, async (s) => ({
    id: (await s.payment()).id,
    input: { reason: "Why", amount: "-1" },
  })),
  row(
    "GET /reports/outstanding, GET /exports/outstanding.csv, GET /exports/outstanding.xlsx",
    OVERSEERS,
    () => given({ date: today() }),
  ),
  row(
    "PUT /journal/accounts, setLedgerAccountsAction",
    FINANCE,
    given({ payable: "1", card: "2", bank: "3", tax: "4", uncategorised: "5" }),
  ),
  row("POST /journal/batches, createBatchAction", FINANCE, async (s) =>
    given({ through: (await s.openPayout()).createdAt.slice(0, 10) }, { stopsAt: /already closed/ }),
  ),
  row("GET /journal/batches/{number}/file.csv, GET /journal/batches/{number}/file.xlsx", OVERSEERS, (s) =>
    s.batch(),
  ),
  row("GET /journal/batches/{id}/exports", OVERSEERS, (s) => s.batch()),
  row("GET /journal/export-settings", FINANCE),
  row("PUT /journal/export-settings, setExportSettingsAction", FINANCE, given({ datevAccountLength: 4 })),
  row("GET /audit/bundle", OVERSEERS, () => given({ from: today(), to: today() })),
];

const taxCode = () => ({ name: word(), rate: "19" });
const figure = () => given({ bookedFrom: today(), bookedTo: today() });

const ledger = [
  row("GET /balances, GET /tax-codes", OVERSEERS),
  row("GET /balances/{id}, GET /balances/{id}/entries", allow("employee finance auditor admin"), {
    id: "employee@example.com",
  }),
  row("POST /balances/{id}/advances, recordAdvanceAction", FINANCE, () => ({
    id: "lead@example.com",
    input: { amount: "1", reason: word() },
  })),
  row("POST /payouts/{id}/unpaid, unmarkPayoutPaidAction", FINANCE, async (s) => {
    const { id } = await s.payout();
    await s.api("finance", "POST /payouts/{id}/paid", { id });
    return { id, input: { reason: "Why" } };
  }),
  row("POST /tax-codes", BUDGETERS, () => given(taxCode())),
  row("PUT /tax-codes/{id}, saveTaxCodeAction", BUDGETERS, replacing("POST /tax-codes", taxCode)),
  row("GET /reports/breakdown", OVERSEERS, given({ by: "person" })),
  row(
    "GET /reports/lines, GET /reports/lines/total, GET /exports/spending.csv, GET /exports/spending.xlsx",
    OVERSEERS,
    figure,
  ),
  row("GET /budgets/{id}/periods", OVERSEERS, (s) =>
    s.add("admin", "POST /budgets", { category: "Lodging", period: "year", amount: "9000000" }),
  ),
  row(
    "GET /journal/closing, GET /journal/entries, GET /journal/accruals, GET /exports/accruals.csv, GET /exports/accruals.xlsx",
    OVERSEERS,
    () => given({ through: today() }),
  ),
];

const company = [
  row("GET /me, GET /colleagues, GET /company, GET /departments, GET /delegations, GET /fields", SIGNED_IN),
  row(
    "GET /people, GET /activity, GET /budgets, GET /categories, GET /policy, GET /policy/versions",
    OVERSEERS,
  ),
  row("GET /first-steps", ADMIN),
  row("POST /people, inviteAction", ADMIN, () => given({ name: "New", email: `${word()}@example.com` })),
  row("POST /people/import/preview, POST /people/import", ADMIN, upload(PEOPLE)),
  row("PATCH /people/{address}, updatePersonAction", ADMIN, async (s) => ({
    ...(await s.invitee()),
    input: named(),
  })),
  row("POST /people/{address}/invitation, renewInvitationAction", ADMIN, (s) => s.invitee()),
  row("PUT /people/{address}/invitation, correctInvitationAction", ADMIN, async (s) => ({
    ...(await s.invitee()),
    input: { email: `${word()}@example.com` },
  })),
  row("DELETE /people/{address}/invitation, deleteInvitationAction", ADMIN, (s) => s.invitee()),
  row("offerRecoveryAction", ADMIN, { id: "colleague@example.com" }),
  row("confirmRecoveryAction", allow("manager finance admin"), {
    id: "employee@example.com",
    input: { holdId: "none" },
    stopsAt: /already been dealt with/,
  }),
  row("proposeEmailAction", ADMIN, () => ({
    id: "colleague@example.com",
    input: { email: `${word()}@example.com` },
  })),
  row("answerEmailChangeAction", allow(SELF_OR_ADMIN), {
    id: "employee@example.com",
    input: { email: "other@example.com", accept: false },
    stopsAt: /already been dealt with/,
  }),
  row("GET /people/{id}/deactivation", ADMIN, { id: "manager@example.com" }),
  row("DELETE /delegations/{id}, endDelegationAction", allow(SELF_OR_ADMIN, "manager colleague"), (s) =>
    s.add("employee", "POST /delegations", absence()),
  ),
  row("POST /delegations, setDelegationAction", allow(SELF_OR_ADMIN), () => given(absence())),
  row("POST /budgets, setBudgetAction", BUDGETERS, given(budget)),
  row("DELETE /budgets/{id}, removeBudgetAction", BUDGETERS, async (s) => {
    const category = named();
    await s.add("admin", "POST /categories", category);
    return s.add("admin", "POST /budgets", { ...budget, category: category.name });
  }),
  row("POST /categories, POST /departments", ADMIN, () => given(named())),
  row("POST /allowances", ADMIN, () => given(allowance())),
  row("POST /fields", ADMIN, () => given(field())),
  // A field cannot be deleted and a company has room for few, so every call replaces the same one.
  row("PUT /fields/{id}, saveFieldAction", ADMIN, async (s) => ({ ...(await s.field()), input: field() })),
  row("PUT /categories/{id}, saveCategoryAction", ADMIN, replacing("POST /categories", named)),
  row("PUT /departments/{id}, saveDepartmentAction", ADMIN, replacing("POST /departments", named)),
  row("PUT /allowances/{id}, saveAllowanceAction", ADMIN, replacing("POST /allowances", allowance)),
  row("DELETE /departments/{id}, removeDepartmentAction", ADMIN, (s) =>
    s.add("admin", "POST /departments", named()),
  ),
  row("DELETE /allowances/{id}, removeAllowanceAction", ADMIN, (s) =>
    s.add("admin", "POST /allowances", allowance()),
  ),
  row("POST /policy/check, POST /policy/back-test, PUT /policy, publishPolicyAction", ADMIN, given(POLICY)),
  row("POST /company/currency-preview", ADMIN, given({ currency: "EUR", conversionRate: "0.9" })),
  row("PATCH /company, updateSettingsAction", ADMIN, () => given(named())),
];

const messages = [
  row("GET /notifications", SIGNED_IN),
  row("POST /notifications/read, markNotificationsReadAction", SIGNED_IN, given({ through: randomUUID() })),
  row("PUT /me/mail, setMailChoiceAction", SIGNED_IN, given({ mail: "off" })),
  row("GET /channels, GET /deliveries, POST /channels/test-mail, sendTestMailAction", ADMIN),
  row("POST /deliveries/{id}/retry, retryDeliveryAction", ADMIN, async (s) => ({
    id: (await s.api("admin", "GET /deliveries", {})).items[0].id,
    stopsAt: /already been dealt with/,
  })),
  row("GET /unsent-invitations", ADMIN),
  row("PATCH /webhooks/{id}, renameWebhookAction", ADMIN, async (s) => ({
    ...(await s.webhook()),
    input: named(),
  })),
  row("POST /webhooks/{id}/turn-on, turnOnWebhookAction", ADMIN, (s) => s.webhook()),
  row("POST /webhooks/{id}/test, sendTestCallAction", ADMIN, (s) => s.webhook()),
  row("DELETE /webhooks/{id}, removeWebhookAction", ADMIN, (s) =>
    s.add("admin", "POST /webhooks", { url: s.webhookUrl }),
  ),
  row("POST /webhooks, addWebhookAction", ADMIN, (s) => given({ url: s.webhookUrl })),
];

const question = () => ({ threadId: word(), interruptId: "1", value: word(), ask: ["manager@example.com"] });
const interrupt = (s) => s.add("employee", "POST /interrupts", question());
const answering = (input) => async (s) => ({ ...(await interrupt(s)), input });
const NOT_ASKED = "colleague finance admin";
const ASKED = allow("employee manager auditor", NOT_ASKED);

const agents = [
  row("POST /interrupts", WRITERS, () => given(question())),
  row("GET /interrupts", ASKED, async (s) => given({}, { shows: (await interrupt(s)).id })),
  row("/agents", SIGNED_IN),
  row("GET /interrupts/{id}, /agents/[id]", ASKED, interrupt),
  row("decideInterruptAction", allow("manager", NOT_ASKED), answering({ decisions: [{ type: "approve" }] })),
  row("POST /interrupts/{id}/answer", allow("manager", NOT_ASKED), answering({ resume: true })),
  row("POST /interrupts/{id}/cancel, cancelInterruptAction", allow("employee", NOT_ASKED), interrupt),
];

const pages = [
  row("/, /account, /inbox, /notifications, /requests, /api/live", SIGNED_IN),
  row("/activity, /books, /budgets, /payouts, /people, /policy, /rates, /reports, /stuck", OVERSEERS),
  row("/deliveries, /people/import, /settings", ADMIN),
  row("/requests/new, /unfiled, /unfiled/import", WRITERS),
  row("/balance", SIGNED_IN),
  row("/cards, /books/close", OVERSEERS),
  row("/reports/lines", OVERSEERS, figure),
  row("/cards/import", FINANCE),
  row("/cards/statements/[id]", OVERSEERS, statement),
  row("/requests/[id], /requests/[id]/revise, /requests/[id]/workflow", INVOLVED, request),
  row("/payouts/[id]", OVERSEERS, openPayout),
  row("/sign-in, /setup, /reset-password, /api/health, /api/v1/openapi.json, /api-reference", PUBLIC),
  row("/icon.svg, /apple-icon.png, /manifest.webmanifest, /snap", PUBLIC),
  // A wrong link shows no form, whoever opens it.
  row("/invitation/[token], /recover/[token], /reset-password/[token]", everyoneGets(404), {
    id: "wrong",
    shows: 'type="password"',
  }),
  // No role stands in for METRICS_TOKEN, and single sign-on is not set up.
  row("/api/metrics", everyoneGets(401)),
  // It takes a token and never a session. Its tools are rows of their own, as calls of the API.
  row("/mcp", everyoneGets(401)),
  row("/api/auth/callback/oidc, startSingleSignOnAction", everyoneGets(404), {
    id: "nowhere",
  }),
];

const password = "a long wrong password";
const firstRun = {
  companyName: "Co",
  currency: "USD",
  timeZone: "UTC",
  limit: "1",
  name: "A",
  email: "a@example.com",
};

const accounts = [
  row("createTokenAction", SIGNED_IN, () => given({ ...named(), scopes: ["read"], days: 7 })),
  row("revokeTokenAction", OWNER, (s) => s.token()),
  row("setLanguageAction", SIGNED_IN, given({ language: null })),
  row("rememberRegionAction", SIGNED_IN, given({ timeZone: "UTC" })),
  row("setThemeAction", SIGNED_IN, given("dark")),
  row(
    "changePasswordAction, beginTwoFactorAction, turnOffTwoFactorAction",
    SIGNED_IN,
    given(
      { password, currentPassword: password, newPassword: password, code: "123456" },
      { stopsAt: /not your .*password/ },
    ),
  ),
  row("turnOnTwoFactorAction", SIGNED_IN, given({ code: "123456" }, { stopsAt: /has expired/ })),
  row("signInAction", PUBLIC, () =>
    given({ email: `${word()}@example.com`, password }, { stopsAt: /do not match/ }),
  ),
  row("signInToDemoAction", PUBLIC, given("jonas@example.com", { stopsAt: /not active/ })),
  row("requestResetAction", PUBLIC, () => given({ email: `${word()}@example.com` })),
  row("setUpAction", everyoneGets(403), given({ ...firstRun, token: "wrong", password })),
  row(
    "acceptInvitationAction, resetPasswordAction, recoverAccountAction",
    everyoneGets(404),
    given({ token: "wrong", password }),
  ),
  // Last, since it ends the sessions that the rest use.
  row("signOutAction", PUBLIC),
];

/** Who may use each entry point. Rows run in this order, and some use what earlier ones made. */
export const TABLE = [
  requests,
  expenses,
  unfiled,
  companyCards,
  money,
  ledger,
  company,
  messages,
  agents,
  pages,
  accounts,
].flat(2);
