import type { Socket } from "node:net";
import pg from "pg";
import { COMMIT_UNANSWERED, NO_ANSWER } from "../database-failure";
import { limitSettings, type TimeLimits } from "./time-limits";

export interface Watch {
  limits: TimeLimits;
  clients: Set<WatchedClient>;
  /** While it is, new connections fail at once, so that a call with many queries does not wait for each. */
  frozen: boolean;
}

/** Only a refusal by a session that lives on, or a connection known to be dead beforehand, rules a commit out. */
function explainFailedCommit(error: Error): never {
  const refused = error instanceof pg.DatabaseError && !/^(08|57P)/.test(error.code ?? "");
  if (refused || error.message.includes("not queryable")) throw error;
  throw new Error(`${COMMIT_UNANSWERED} (${error.message}).`);
}

/** A connection that knows how long it has been waiting for the database. */
export class WatchedClient extends pg.Client {
  /** Of its session's process in PostgreSQL. */
  pid?: number;
  limited = false;
  waiting = false;
  /** Ticks since it began to wait, or last heard anything. */
  silence = 0;
  private bytesHeard = 0;
  private readonly watch: Watch;

  constructor(config?: pg.ClientConfig) {
    super(config);
    this.watch = (config as { watch: Watch }).watch;
    this.on("drain", () => this.setWaiting(false));
    this.on("end", () => this.watch.clients.delete(this));
  }

  private get socket(): Socket {
    return this.connection.stream as Socket;
  }

  private setWaiting(waiting: boolean): void {
    if (waiting !== this.waiting) this.silence = 0;
    this.waiting = waiting;
  }

  // biome-ignore lint/suspicious/noExplicitAny: the pool calls only the overload with a callback
  override connect(done?: any): any {
    if (this.watch.frozen) return process.nextTick(done, new Error(NO_ANSWER));
    this.watch.clients.add(this);
    this.setWaiting(true);
    return super.connect(done);
  }

  // biome-ignore lint/suspicious/noExplicitAny: it stands in for all of pg's overloads
  override query(statement: any, values?: any, done?: any): any {
    this.setWaiting(true);
    // biome-ignore lint/suspicious/noExplicitAny: as above
    const answer: any = super.query(statement, values, done);
    return (statement.text ?? statement) === "COMMIT" ? answer?.catch(explainFailedCommit) : answer;
  }

  // biome-ignore lint/suspicious/noExplicitAny: it stands in for both of pg's overloads
  override end(done?: any): any {
    this.setWaiting(true);
    return super.end(done);
  }

  /** Turns the time limits on, or off for work that is rightly long. */
  async setLimited(limited: boolean): Promise<void> {
    this.limited = limited;
    await this.query(limitSettings(limited ? this.watch.limits : { lock: 0, idle: 0, statement: 0 }));
  }

  /** Counts a tick, and tells whether the database has said anything since the last. */
  hasHeard(): boolean {
    const heard = this.socket.bytesRead !== this.bytesHeard;
    this.bytesHeard = this.socket.bytesRead;
    this.silence = heard ? 0 : this.silence + 1;
    return heard;
  }

  /** PostgreSQL counts a session as idle until the whole of a large statement has reached it. */
  isSending(): boolean {
    return this.socket.writableLength > 0;
  }

  /** An empty statement, which takes no snapshot and is allowed even in a failed transaction. */
  ping(): void {
    this.query(";").catch(() => undefined);
  }

  /** Fails whatever waits on it. */
  cut(): void {
    this.watch.clients.delete(this);
    this.socket.destroy(new Error(NO_ANSWER));
  }
}
