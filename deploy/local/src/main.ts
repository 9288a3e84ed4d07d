import { Failure } from "./cli/failure.ts";
import { createOutput } from "./cli/output.ts";
import { createProgram } from "./cli/program.ts";

const out = createOutput({ wantsJson: () => program.opts().json === true });
const program = createProgram(out);

try {
  await program.parseAsync();
} catch (error) {
  const failure = Failure.from(error);
  if (failure) out.fail(failure);
}
