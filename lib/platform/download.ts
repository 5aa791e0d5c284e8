/** A file that is made as it is read. */
export class Download {
  constructor(
    readonly name: string,
    readonly mediaType: string,
    readonly body: ReadableStream<Uint8Array>,
  ) {}
}
