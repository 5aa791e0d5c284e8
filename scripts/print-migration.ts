import { schemaDrift } from "./schema-drift";

const url = process.env.DATABASE_URL;
if (!url) throw new Error("Set DATABASE_URL to a PostgreSQL database that has every earlier migration.");
console.log((await schemaDrift(url)) ?? "-- The database already matches prisma/schema.prisma.");
