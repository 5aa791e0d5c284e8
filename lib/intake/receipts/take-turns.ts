/** Runs work one piece at a time, and goes round those who sent it, so that one sender's pile holds up nobody else. */
export class TakeTurns {
  /** Each sender's waiting work. The first sender is being served, and then goes to the back. */
  private readonly waiting = new Map<string, (() => Promise<void>)[]>();

  run<Value>(senderId: string, work: () => Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      const wasIdle = this.waiting.size === 0;
      const pile = this.waiting.get(senderId) ?? [];
      pile.push(() => work().then(resolve, reject));
      this.waiting.set(senderId, pile);
      if (wasIdle) void this.goRound();
    });
  }

  private async goRound(): Promise<void> {
    // A Map's loop also reaches what is added while it runs.
    for (const [senderId, pile] of this.waiting) {
      await pile.shift()?.();
      this.waiting.delete(senderId);
      if (pile.length > 0) this.waiting.set(senderId, pile);
    }
  }
}
