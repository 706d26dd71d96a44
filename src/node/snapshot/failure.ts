/** Why a server's tools could not be listed. Its text may still hold a secret that was echoed. */
export class ServerFailure extends Error {
  readonly fix: string;

  constructor(message: string, fix: string) {
    super(message);
    this.fix = fix;
  }
}
