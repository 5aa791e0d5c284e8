import { create } from "@bufbuild/protobuf";
import {
  AttributeProto_AttributeType as AttributeType,
  type GraphProto,
  type NodeProto,
  NodeProtoSchema,
} from "onnx-buf";
import { addConstant, constantOf, floatsOf } from "./model-constants";

/** The detector's last steps, which twice turn each pixel into four. */
export const UPSCALING = "ConvTranspose Add BatchNormalization Relu ConvTranspose Add Sigmoid";

/** The same steps at the small size, with a channel for each new pixel. They are spread out only at the end. */
export function rewriteUpscaling(graph: GraphProto, steps: NodeProto[]): NodeProto[] {
  const [first, firstShift, normalize, , second, secondShift, last] = steps;
  const [weights = [], biases = [], lastWeights = [], lastBias = []] = [
    first,
    firstShift,
    second,
    secondShift,
  ].map((step) => floatsOf(constantOf(graph, step?.input)));
  const channels = biases.length;
  const wide = 4 * channels;
  const vector = (length: number, values: ArrayLike<number>): string =>
    addConstant(
      graph,
      [length],
      new Float32Array(length).map((_, at) => values[at % values.length] ?? 0),
    );
  const matrix = (
    outputs: number,
    inputs: number,
    weightOf: (output: number, input: number) => number | undefined,
  ): string =>
    addConstant(
      graph,
      [outputs, inputs, 1, 1],
      new Float32Array(outputs * inputs).map((_, at) => weightOf(Math.floor(at / inputs), at % inputs) ?? 0),
    );

  const toQuarters = matrix(
    wide,
    channels,
    (output, input) => weights[4 * (input * channels + (output % channels)) + Math.floor(output / channels)],
  );
  const toPixels = matrix(16, wide, (pixel, input) => {
    const [row, column] = [pixel >> 2, pixel % 4];
    const isInQuarter = Math.floor(input / channels) === 2 * (row >> 1) + (column >> 1);
    return isInQuarter ? lastWeights[4 * (input % channels) + 2 * (row % 2) + (column % 2)] : 0;
  });
  const statistics = (normalize?.input ?? [])
    .slice(1)
    .map((name) => vector(wide, floatsOf(constantOf(graph, [name]))));
  return [
    {
      opType: "Conv",
      input: [first?.input[0] ?? "", toQuarters, vector(wide, biases)],
      output: ["quarters"],
    },
    {
      opType: "BatchNormalization",
      input: ["quarters", ...statistics],
      output: ["normal"],
      attribute: normalize?.attribute,
    },
    { opType: "Relu", input: ["normal"], output: ["active"] },
    { opType: "Conv", input: ["active", toPixels, vector(16, lastBias)], output: ["pixels"] },
    { opType: "Sigmoid", input: ["pixels"], output: ["chances"] },
    {
      opType: "DepthToSpace",
      input: ["chances"],
      output: last?.output,
      attribute: [{ name: "blocksize", type: AttributeType.INT, i: 4n }],
    },
  ].map((node) => create(NodeProtoSchema, node));
}
