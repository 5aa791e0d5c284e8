import { create } from "@bufbuild/protobuf";
import { type GraphProto, type TensorProto, TensorProto_DataType, TensorProtoSchema } from "onnx-buf";

export function floatsOf(tensor: TensorProto | undefined): Float32Array {
  return new Float32Array(new Uint8Array(tensor?.rawData ?? []).buffer);
}

export function addConstant(graph: GraphProto, dims: (number | bigint)[], values: Float32Array): string {
  const name = `streamlined_${graph.initializer.length}`;
  const [dataType, rawData] = [TensorProto_DataType.FLOAT, new Uint8Array(values.slice().buffer)];
  graph.initializer.push(create(TensorProtoSchema, { name, dims: dims.map(BigInt), dataType, rawData }));
  return name;
}

export function constantOf(graph: GraphProto, names: string[] = []): TensorProto | undefined {
  return graph.initializer.find(({ name }) => names.includes(name));
}
