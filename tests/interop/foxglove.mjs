// Decodes every message of an MCAP with Foxglove's libraries, by the file's definitions and by ROS's own.
//   node foxglove.mjs FILE ros2humble|ros2jazzy
// It prints, as JSON, each topic's count and whether ROS's definition encodes its messages to the same bytes.

import { open } from "node:fs/promises";
import { McapIndexedReader } from "@mcap/core";
import { FileHandleReadable } from "@mcap/nodejs";
import { loadDecompressHandlers } from "@mcap/support";
import rosmsg from "@foxglove/rosmsg";
import common from "@foxglove/rosmsg-msgs-common";
import serialization from "@foxglove/rosmsg2-serialization";

const [file, release] = process.argv.slice(2);

/** The type and all that it holds, as the release defines them. */
function definitionsOf(name) {
  const own = common[release][name.replace("/msg/", "/")];
  return own ? [own, ...own.definitions.filter((field) => field.isComplex).flatMap((field) => definitionsOf(field.type))] : [];
}

const reader = await McapIndexedReader.Initialize({
  readable: new FileHandleReadable(await open(file)),
  decompressHandlers: await loadDecompressHandlers(),
});
const topics = {};
for await (const { channelId, data } of reader.readMessages({ validateCrcs: true })) {
  const channel = reader.channelsById.get(channelId);
  const schema = reader.schemasById.get(channel.schemaId);
  const stored = rosmsg.parse(new TextDecoder().decode(schema.data), { ros2: true });
  const message = new serialization.MessageReader(stored).readMessage(data);
  const official = definitionsOf(schema.name);
  const topic = (topics[channel.topic] ??= { type: schema.name, count: 0, same: official.length > 0 ? true : null });
  topic.count += 1;
  topic.same &&= Buffer.compare(new serialization.MessageWriter(official).writeMessage(message), data) === 0;
}
console.log(JSON.stringify(topics));
