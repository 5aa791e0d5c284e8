declare module "mt940js" {
  export interface Mt940Transaction {
    /** The value date, at midnight UTC. */
    date: Date;
    /** The booking date, which the library puts in the value date's year. */
    entryDate: Date | "";
    amount: number;
    reference: string;
    bankReference: string;
    details: string;
    extraDetails: string;
    /** The `:NS:` field, whose lines each begin with a number. */
    nonSwift?: string;
    structuredDetails?: Record<string, string | undefined>;
  }
  const mt940js: {
    Parser: new () => { parse(text: string): { transactions: Mt940Transaction[] }[] };
    Helpers: { Amount: { parse(mark: string, digits: string): number } };
  };
  export default mt940js;
}
