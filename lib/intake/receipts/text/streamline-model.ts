import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import {
  AttributeProto_AttributeType as AttributeType,
  type GraphProto,
  ModelProtoSchema,
  type NodeProto,
  NodeProtoSchema,
  TensorProto_DataType,
  TensorProtoSchema,
  ValueInfoProtoSchema,
} from "onnx-buf";
import { addConstant, constantOf, floatsOf } from "./model-constants";
import { rewriteUpscaling, UPSCALING } from "./rewrite-upscaling";

/** A convolution that is scaled and shifted, then hard-swish spelt out, which is scaled and shifted again. */
const BLOCK = "Conv Mul Add Add Clip Mul Div Mul Add";

/** Scales a convolution's weights. Each new bias is made from the old one and that channel's weights. */
function reweigh(
  graph: GraphProto,
  convolution: NodeProto,
  factor: number,
  toBias: (bias: number, weights: Float32Array) => number,
): void {
  const [source = "", weightsName = "", biasesName = ""] = convolution.input;
  const tensor = constantOf(graph, [weightsName]);
  const [weights, biases] = [floatsOf(tensor), floatsOf(constantOf(graph, [biasesName]))];
  const size = weights.length / biases.length;
  const newBiases = biases.map((bias, channel) =>
    toBias(bias, weights.subarray(channel * size, (channel + 1) * size)),
  );
  for (let index = 0; index < weights.length; index++) weights[index] = (weights[index] ?? 0) * factor;
  convolution.input = [
    source,
    addConstant(graph, tensor?.dims ?? [], weights),
    addConstant(graph, [biases.length], newBiases),
  ];
}

function rewriteBlock(graph: GraphProto, block: NodeProto[], later: NodeProto[]): NodeProto[] {
  const numberAt = (index: number): number =>
    floatsOf(constantOf(graph, block[index]?.input))[0] ?? Number.NaN;
  const [scale = 1, shift = 0, lastScale = 1, lastShift = 0] = [1, 2, 7, 8].map(numberAt);
  const convolution = block[0] as NodeProto;
  const [result = "", last = ""] = [convolution.output[0], block[8]?.output[0]];
  const channels = floatsOf(constantOf(graph, convolution.input.slice(2))).length;
  reweigh(graph, convolution, scale, (bias) => bias * scale + shift);

  // As convolutions, these steps stay in the runtime's fast memory layout.
  const scaling = (input: string, output: string, factor: number, term: number): NodeProto =>
    create(NodeProtoSchema, {
      opType: "Conv",
      input: [
        input,
        addConstant(graph, [channels, 1, 1, 1], new Float32Array(channels).fill(factor)),
        addConstant(graph, [channels], new Float32Array(channels).fill(term)),
      ],
      output: [output],
      attribute: [{ name: "group", type: AttributeType.INT, i: BigInt(channels) }],
    });
  const hardSwish = (output: string): NodeProto[] => [
    convolution,
    scaling(result, `${result}_copy`, 1, 0),
    create(NodeProtoSchema, {
      opType: "HardSigmoid",
      input: [`${result}_copy`],
      output: [`${result}_gate`],
      attribute: [{ name: "alpha", type: AttributeType.FLOAT, f: 1 / 6 }],
    }),
    create(NodeProtoSchema, { opType: "Mul", input: [result, `${result}_gate`], output: [output] }),
  ];

  // A convolution of one pixel has no padding, so it can take over the last scale and shift exactly.
  const users = later.filter(({ input }) => input.includes(last));
  const isOfOnePixel = ({ opType, input }: NodeProto): boolean =>
    opType === "Conv" && input.length === 3 && constantOf(graph, input.slice(1, 2))?.dims[3] === 1n;
  if (!users.every(isOfOnePixel))
    return [...hardSwish(`${result}_gated`), scaling(`${result}_gated`, last, lastScale, lastShift)];
  for (const user of users) {
    reweigh(
      graph,
      user,
      lastScale,
      (bias, weights) => bias + lastShift * weights.reduce((sum, weight) => sum + weight),
    );
  }
  return hardSwish(last);
}

/** The recognizer ends by averaging the three rows that a line of 48 pixels leaves. A lower line leaves fewer. */
function poolAnyHeight(pool: NodeProto): NodeProto[] {
  const mean = create(NodeProtoSchema, {
    opType: "ReduceMean",
    input: pool.input,
    output: ["mean_of_rows"],
    attribute: [{ name: "axes", type: AttributeType.INTS, ints: [2n] }],
  });
  for (const { name, ints } of pool.attribute)
    if (name === "kernel_shape" || name === "strides") ints[0] = 1n;
  return [mean, { ...pool, input: mean.output }];
}

/**
 * The same PP-OCRv4 network in fewer steps. As exported, it spends half its time on arithmetic that the runtime
 * does not merge into the convolutions.
 */
export function streamlineModel(bytes: Uint8Array, finish?: (graph: GraphProto) => void): Uint8Array {
  const model = fromBinary(ModelProtoSchema, bytes);
  const graph = model.graph as GraphProto;
  for (const { opType, attribute, output } of graph.node) {
    const tensor = attribute[0]?.t;
    if (opType === "Constant" && tensor) graph.initializer.push({ ...tensor, name: output[0] ?? "" });
  }
  const nodes = graph.node
    .filter(({ opType }) => opType !== "Constant")
    .flatMap((node) => (node.opType === "AveragePool" ? poolAnyHeight(node) : node));
  const length = BLOCK.split(" ").length;
  graph.node = [];
  // The export fixes the height of a line, which the network does not need. The other sides stay, since the runtime
  // keeps its fast memory layout only where it can count the channels.
  for (const { type } of graph.input) {
    const height = type?.value.case === "tensorType" && type.value.value.shape?.dim[2];
    if (height) height.value = { case: "dimParam", value: "height" };
  }
  graph.valueInfo = [];
  while (nodes.length > 0) {
    const ahead = nodes.slice(0, length).map(({ opType }) => opType);
    if (ahead.join(" ") === UPSCALING) graph.node.push(...rewriteUpscaling(graph, nodes.splice(0)));
    const isBlock = ahead.join(" ") === BLOCK;
    graph.node.push(...(isBlock ? rewriteBlock(graph, nodes.splice(0, length), nodes) : nodes.splice(0, 1)));
  }
  const used = new Set(graph.node.flatMap(({ input }) => input));
  graph.initializer = graph.initializer.filter(({ name }) => used.has(name));
  finish?.(graph);
  return toBinary(ModelProtoSchema, model);
}

/**
 * Makes the recognizer answer with three numbers a step: the likeliest character, its chance, and the chance of the
 * last character. The chances of all the thousands would be a megabyte a line, to copy and then to collect.
 */
export function keepLikeliest(graph: GraphProto): void {
  const [all = ""] = graph.output.map(({ name }) => name);
  const axis = { name: "axis", type: AttributeType.INT, i: 2n };
  const toFloat = { name: "to", type: AttributeType.INT, i: BigInt(TensorProto_DataType.FLOAT) };
  const last = { name: "last", dims: [1n], dataType: TensorProto_DataType.INT64, int64Data: [-1n] };
  graph.initializer.push(create(TensorProtoSchema, last));
  const nodes = [
    { opType: "ArgMax", input: [all], output: ["likeliest"], attribute: [axis] },
    { opType: "Cast", input: ["likeliest"], output: ["index"], attribute: [toFloat] },
    {
      opType: "ReduceMax",
      input: [all],
      output: ["chance"],
      attribute: [{ name: "axes", type: AttributeType.INTS, ints: [2n] }],
    },
    { opType: "Gather", input: [all, "last"], output: ["last_chance"], attribute: [axis] },
    { opType: "Concat", input: ["index", "chance", "last_chance"], output: ["answer"], attribute: [axis] },
  ];
  graph.node.push(...nodes.map((node) => create(NodeProtoSchema, node)));
  graph.output = [create(ValueInfoProtoSchema, { name: "answer" })];
}
