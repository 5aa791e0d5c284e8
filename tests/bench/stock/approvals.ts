// The baseline: what LangGraph's docs lead a competent developer to write. It takes no lock and checks no version.
import { randomUUID } from "node:crypto";
import { Command, END, interrupt, START, StateGraph } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { PrismaPg } from "@prisma/adapter-pg";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth } from "better-auth/minimal";
import pg from "pg";
import { z } from "zod";
import { managerOf } from "../teams";
import { PrismaClient } from "./generated/client";

const PAGE_SIZE = 50;

function create() {
  const pool = new pg.Pool({ connectionString: process.env.STOCK_DATABASE_URL, max: 12 });
  const prisma = new PrismaClient({ adapter: new PrismaPg(pool) });
  const checkpointer = new PostgresSaver(pool);
  const auth = betterAuth({
    baseURL: "http://127.0.0.1",
    secret: process.env.STOCK_SECRET,
    database: prismaAdapter(prisma, { provider: "postgresql" }),
    emailAndPassword: { enabled: true },
    telemetry: { enabled: false },
  });
  const graph = new StateGraph(z.object({ amount: z.number(), outcome: z.string().optional() }))
    .addNode("budget_check", ({ amount }) => {
      if (amount <= 100_000) return { outcome: "Auto-approved (Small amount)" };
      const approved = interrupt(`Amount $${amount / 100} is too large. Do you approve?`);
      return { outcome: approved.yes ? "Approved by manager" : "Rejected by manager" };
    })
    .addEdge(START, "budget_check")
    .addEdge("budget_check", END)
    .compile({ checkpointer });
  return { pool, prisma, checkpointer, auth, graph };
}

export function stock() {
  globalThis.stock ??= create();
  return globalThis.stock;
}

const thread = (id) => ({ configurable: { thread_id: id } });

export const amountOf = ({ lines }) =>
  lines.reduce((sum, line) => sum + Number(line.amount.replace(".", "")), 0);

async function save(write, requestId, type, actor) {
  const { prisma } = stock();
  const [request] = await prisma.$transaction([
    write,
    prisma.audit.create({ data: { requestId, type, actor } }),
    prisma.job.create({ data: { name: "notify", data: { requestId, type } } }),
  ]);
  return request;
}

export function saveSubmission(id, requester, input, question) {
  const status = question ? "pending" : "approved";
  const data = {
    ...input,
    id,
    amount: amountOf(input),
    requester,
    approver: `${managerOf(requester)}@example.com`,
    status,
    question,
  };
  return save(stock().prisma.request.create({ data }), id, "submitted", requester);
}

export function saveDecision(id, actor, outcome) {
  const status = outcome === "Approved by manager" ? "approved" : "rejected";
  return save(
    stock().prisma.request.update({ where: { id, approver: actor }, data: { status } }),
    id,
    "approve",
    actor,
  );
}

export async function submit(requester, input) {
  const id = randomUUID();
  const state = await stock().graph.invoke({ amount: amountOf(input) }, thread(id));
  return saveSubmission(id, requester, input, state.__interrupt__?.[0].value);
}

export async function approve(actor, id) {
  const { outcome } = await stock().graph.invoke(new Command({ resume: { yes: true } }), thread(id));
  return saveDecision(id, actor, outcome);
}

/** The least that an app could keep beside the graph: one plain statement, with no history and no job. */
export async function approveWithOneStatement(actor, id) {
  await stock().graph.invoke(new Command({ resume: { yes: true } }), thread(id));
  const update = `UPDATE "Request" SET status = 'approved' WHERE id = $1 AND approver = $2 RETURNING id, status`;
  return (await stock().pool.query(update, [id, actor])).rows[0];
}

/** Reads one table, with the question copied onto the row. No checkpoint is touched. */
export async function inbox(approver) {
  const where = { approver, status: "pending" };
  return {
    items: await stock().prisma.request.findMany({ where, orderBy: { createdAt: "asc" }, take: PAGE_SIZE }),
  };
}
