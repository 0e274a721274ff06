/** The largest recent value, for choosing a scale. A spike of one frame, such as an impact, does not count. */
export class Peak {
  /** Only values that no later one exceeds can ever be the peak, so the list falls from its front. */
  private recent: { time: number; value: number }[] = [];
  private last?: { time: number; value: number };

  constructor(private readonly memorySeconds: number) {}

  get value(): number {
    return this.recent[0]?.value ?? 0;
  }

  /** A time that goes back, as at a reset, forgets all that came after it. */
  add(time: number, value: number): void {
    const { last } = this;
    const lasting = last && time > last.time ? Math.min(value, last.value) : value;
    this.recent = this.recent.filter(
      (each) => each.value > lasting && each.time > time - this.memorySeconds && each.time < time,
    );
    this.recent.push({ time, value: lasting });
    this.last = { time, value };
  }
}
