#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { readSettings } from "./settings";

async function run(demo: boolean, options: { dev?: boolean; newSecret?: boolean }): Promise<void> {
  try {
    const settings = readSettings(process.env, demo);
    Object.assign(process.env, {
      NODE_ENV: options.dev ? "development" : "production",
      NEXT_TELEMETRY_DISABLED: "1",
    });
    // Loaded late: the libraries read NODE_ENV as they load, and `--help` has no need of them.
    const { serve } = await import("./serve");
    await serve(settings, options);
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    console.error(`Countersign cannot start: ${message.trim().replace(/\s*\n\s*/g, " ")}`);
    process.exit(1);
  }
}

const program = new Command("countersign").description(manifest.description).version(manifest.version);

program
  .command("start", { isDefault: true })
  .description("serve your company")
  .option("--new-secret", "go on without the company's secret, and lose what it encrypted")
  .action((options: { newSecret?: boolean }) => run(false, options));

program
  .command("demo")
  .description("serve a sample company, on this machine only")
  .option("--dev", "reload screens as their source changes")
  .action((options: { dev?: boolean }) => run(true, options));

program
  .command("backup")
  .description("write the whole company to one new file, even while it is being served")
  .argument("<file>")
  .action(async (file: string) => (await import("./backup-commands")).backupCommand(file));

program
  .command("restore")
  .description("load a backup into a database that holds no company")
  .argument("<file>")
  .option("--new-secret", "go on without the backup's secret, and lose what it encrypted")
  .action(async (file: string, options: { newSecret?: boolean }) =>
    (await import("./backup-commands")).restoreCommand(file, options),
  );

program
  .command("recover")
  .description("print a one-time link that lets a locked-out person back in")
  .argument("<address>", "their e-mail address")
  .action(async (address: string) => {
    const { recover } = await import("./recover");
    try {
      console.log(recover(readSettings(process.env, false), address));
    } catch (error) {
      program.error(`Countersign cannot make the link: ${(error as Error).message}`);
    }
  });

program
  .command("verify <file>")
  .description("check an audit bundle or a backup, with no server")
  .option("--key <fingerprint>", "the key that must have signed it")
  .action(async (file: string, { key }: { key?: string }) => {
    const { verify } = await import("./verify");
    process.exitCode = await verify(file, key);
  });

await program.parseAsync();
