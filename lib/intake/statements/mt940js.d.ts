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
    structuredDetails?: Record<string, string | undefined>;
  }

  export interface Mt940Statement {
    accountIdentification: string;
    currency: string;
    openingBalance: number;
    closingBalance: number;
    transactions: Mt940Transaction[];
  }

  const mt940js: { Parser: new () => { parse(text: string): Mt940Statement[] } };
  export default mt940js;
}
