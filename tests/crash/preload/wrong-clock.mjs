// Loaded into a server with --import. Its clock is then CLOCK_OFFSET_MS off.
const offset = Number(process.env.CLOCK_OFFSET_MS);
const trueNow = Date.now;
const now = () => trueNow() + offset;

Date.now = now;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, subclass) =>
    Reflect.construct(target, args.length > 0 ? args : [now()], subclass),
});
