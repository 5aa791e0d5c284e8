// Pinned at 1.5: later builds crash Node 20 as they load.
declare module "fs-native-extensions" {
  export function tryLock(descriptor: number): boolean;
}
