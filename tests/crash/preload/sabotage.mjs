// Loaded into a server with --import. It takes away what SABOTAGE names, to show that the checker notices.
import { AsyncLocalStorage } from "node:async_hooks";
import pg from "pg";

const rewrite = {
  lock: (text) => text.replaceAll("FOR NO KEY UPDATE", ""),
  // Every card line looks free, and what was paid by hand is forgotten.
  guards: (text) =>
    text
      .replace('open, "requestId" FROM card_line', 'true AS open, null AS "requestId" FROM card_line')
      .replace('excluded."paidByHand"', "0"),
  transaction: (text) => text.replace(/^\s*BEGIN\b[^;]*/, "SELECT"),
  grouping: (text) => text,
}[process.env.SABOTAGE];

// The commands of a group no longer tell each other which locks they take.
if (process.env.SABOTAGE === "grouping") {
  const { run } = AsyncLocalStorage.prototype;
  AsyncLocalStorage.prototype.run = function (store, ...rest) {
    if (store?.claim) store.claim = undefined;
    return run.call(this, store, ...rest);
  };
}

const { query } = pg.Client.prototype;
pg.Client.prototype.query = function (statement, ...rest) {
  const broken =
    typeof statement === "string" ? rewrite(statement) : { ...statement, text: rewrite(statement.text) };
  return query.call(this, broken, ...rest);
};
