import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { constants, setPriority } from "node:os";
import type { Reply, Task } from "./protocol";
import { TakeTurns } from "./take-turns";

export interface WorkerSettings {
  modulePath: string;
  execArgv?: string[];
  /** How long a worker waits for more work before it gives its memory back. */
  idleMs?: number;
  /** How long one file may take. */
  timeoutMs?: number;
}

export type Outcome = Reply | "crashed" | "timed_out" | "stopped";

const IDLE_MS = 30_000;

/** Runs tasks one at a time in a child process, which starts on demand and is replaced when it fails. */
export class WorkerQueue {
  private child: ChildProcess | undefined;
  private readonly turns = new TakeTurns();
  private idleTimer: NodeJS.Timeout | undefined;
  private timesStopped = 0;

  constructor(private readonly defaults: { timeoutMs: number }) {}

  get pid(): number | undefined {
    return this.child?.pid;
  }

  run(task: Task, settings: WorkerSettings, senderId: string): Promise<Outcome> {
    const timesStoppedBefore = this.timesStopped;
    const wasStopped = (): boolean => this.timesStopped !== timesStoppedBefore;
    return this.turns.run(senderId, async (): Promise<Outcome> => {
      if (wasStopped()) return "stopped";
      const result = await this.send(task, settings);
      return result === "crashed" && wasStopped() ? "stopped" : result;
    });
  }

  /** Ends the process, and with it the task under way and those that wait. */
  async stop(): Promise<void> {
    this.timesStopped += 1;
    const child = this.child;
    if (child?.pid === undefined) return;
    child.ref();
    const exited = once(child, "exit");
    this.discard(child);
    await exited;
  }

  private send(task: Task, settings: WorkerSettings): Promise<Outcome> {
    clearTimeout(this.idleTimer);
    this.child ??= this.start(settings);
    const child = this.child;
    return new Promise((resolve) => {
      const finish = (outcome: Outcome): void => {
        clearTimeout(deadline);
        child.off("message", finish).off("exit", crash).off("error", crash);
        // After an unexpected error a decoder's memory cannot be trusted.
        if (typeof outcome === "string" || (!outcome.ok && outcome.failure.code === "server_error")) {
          this.discard(child);
        } else {
          this.idleTimer = setTimeout(() => this.discard(child), settings.idleMs ?? IDLE_MS).unref();
        }
        resolve(outcome);
      };
      const crash = (): void => finish("crashed");
      // This timer alone holds the parent open, and only while a caller waits for an answer.
      const deadline = setTimeout(() => finish("timed_out"), settings.timeoutMs ?? this.defaults.timeoutMs);
      child.on("message", finish).on("exit", crash).on("error", crash);
      child.send(task);
    });
  }

  private start({ modulePath, execArgv = [] }: WorkerSettings): ChildProcess {
    const child = spawn(process.execPath, [...execArgv, modulePath, String(process.pid)], {
      stdio: ["ignore", "ignore", "inherit", "ipc"],
      serialization: "advanced",
      // A process that decodes strangers' files gets none of the server's secrets.
      env: { NODE_ENV: process.env.NODE_ENV, MALLOC_ARENA_MAX: "2" },
    });
    child.on("exit", () => this.discard(child)).on("error", () => this.discard(child));
    child.unref();
    child.channel?.unref();
    try {
      // The server gets the processor first, so that reading receipts does not slow approvals.
      if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
    } catch {
      // Refused where the server itself already runs at a lower priority, which the child inherits.
    }
    return child;
  }

  private discard(child: ChildProcess): void {
    if (this.child === child) this.child = undefined;
    child.kill("SIGKILL");
  }
}
