// Reads the integers of a frame's delta. shared/sync/bit_coder.hpp and predictor.hpp explain the format.

interface Odds {
  chance: number;
}

const even = (): Odds => ({ chance: 2048 });

export class BitReader {
  private low = 0;
  private high = 0xffffffff;
  private window = 0;
  private taken = 0;

  constructor(private readonly bytes: Uint8Array) {
    for (let i = 0; i < 4; i++) this.takeByte();
  }

  bit(odds?: Odds): boolean {
    const middle = this.low + ((this.high - this.low) >>> 12) * (odds?.chance ?? 2048);
    const bit = this.window <= middle;
    if (bit) this.high = middle;
    else this.low = middle + 1;
    while ((this.low ^ this.high) >>> 24 === 0) {
      this.takeByte();
      this.low = (this.low << 8) >>> 0;
      this.high = ((this.high << 8) | 0xff) >>> 0;
    }
    if (odds) odds.chance += bit ? (4096 - odds.chance) >> 4 : -(odds.chance >> 4);
    return bit;
  }

  private takeByte(): void {
    if (this.taken >= this.bytes.length + 3) throw new RangeError("A frame's delta ends too soon.");
    this.window = ((this.window << 8) | (this.bytes[this.taken++] ?? 0)) >>> 0;
  }
}

class Model {
  private readonly same = even();
  private readonly more = even();
  private readonly up = even();
  private readonly down = even();
  private readonly sameSign = even();

  error(bits: BitReader, expectedDigits: number, lastError = 0): number {
    let digits = expectedDigits;
    if (!bits.bit(this.same)) {
      const more = digits === 0 || bits.bit(this.more);
      do digits += more ? 1 : -1;
      while (digits > 0 && bits.bit(more ? this.up : this.down));
    }
    if (digits === 0) return 0;
    let size = 1;
    while (--digits > 0) size = 2 * size + Number(bits.bit());
    const negative = lastError === 0 ? bits.bit() : bits.bit(this.sameSign) === lastError < 0;
    return negative ? -size : size;
  }
}

const digitsOf = (size: number): number =>
  size < 2 ** 32 ? 32 - Math.clz32(size) : 32 + digitsOf(Math.floor(size / 2 ** 32));

const blend = (errors: number, error: number): number =>
  errors + 4 * Math.abs(error) - Math.floor(errors / 4);

class Place {
  private value = 0;
  private linear = 0;
  private quadratic = 0;
  private cubic = 0;
  private constantErrors = 0;
  private linearErrors = 0;
  private quadraticErrors = 0;
  private cubicErrors = 0;
  private lastError = 0;
  private age = 0;

  read(bits: BitReader, models: Model[], unchanged: Odds): number {
    if (this.age === 2 && this.constantErrors === 0 && bits.bit(unchanged)) return this.value;

    const errors = Math.min(this.constantErrors, this.linearErrors, this.quadraticErrors, this.cubicErrors);
    const degree = this.degreeWith(errors);
    const guess = degree < 2 ? (degree ? this.linear : this.value) : degree < 3 ? this.quadratic : this.cubic;
    const expectedDigits = digitsOf(Math.floor((errors + 8) / 16));
    const model = (models[this.context(errors, degree, expectedDigits)] ??= new Model());
    this.lastError = model.error(bits, expectedDigits, this.lastError);
    this.learn(guess + this.lastError);
    return this.value;
  }

  private degreeWith(errors: number): number {
    if (errors === this.linearErrors) return 1;
    if (errors === this.constantErrors) return 0;
    return errors === this.quadraticErrors ? 2 : 3;
  }

  private context(errors: number, degree: number, expectedDigits: number): number {
    if (this.age < 2) return this.age;
    if (expectedDigits >= 2) return Math.min(expectedDigits, 5);
    return 6 + 2 * (4 * Math.min(errors >> 2, 3) + degree) + Number(this.lastError !== 0);
  }

  private learn(value: number): void {
    if (this.age > 0) {
      this.constantErrors = blend(this.constantErrors, value - this.value);
      this.linearErrors = blend(this.linearErrors, value - this.linear);
      this.quadraticErrors = blend(this.quadraticErrors, value - this.quadratic);
      this.cubicErrors = blend(this.cubicErrors, value - this.cubic);
    }
    const slope = this.age > 0 ? value - this.value : 0;
    const bend = this.age > 1 ? value - this.linear : 0;
    const jerk = this.age > 1 ? value - this.quadratic : 0;
    this.value = value;
    this.linear = value + slope;
    this.quadratic = this.linear + bend;
    this.cubic = this.quadratic + jerk;
    this.age = Math.min(this.age + 1, 2);
  }
}

/** What earlier deltas have taught about the next. */
export class Predictor {
  private readonly tracks: Place[][] = [];
  private readonly models: Model[] = [];
  private readonly unchanged = even();
  private readonly texts = [""];
  private track: Place[] = [];
  private tracksUsed = 0;
  private placesUsed = 0;

  startFrame(): void {
    this.tracksUsed = 0;
  }

  startTrack(): void {
    this.track = this.tracks[this.tracksUsed++] ??= [];
    this.placesUsed = 0;
  }

  integer(bits: BitReader): number {
    return (this.track[this.placesUsed++] ??= new Place()).read(bits, this.models, this.unchanged);
  }

  text(bits: BitReader): string {
    return (this.texts[this.integer(bits)] ??= newText(bits));
  }
}

function newText(bits: BitReader): string {
  const model = new Model();
  const bytes = new Uint8Array(model.error(bits, 3)).map(() => model.error(bits, 7));
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}
