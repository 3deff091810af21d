#include "core/ros/dds/dds_bytes.h"
#include "core/ros/dds/flow_control.h"

#include <dds/dds.h>
#include <dds/ddsi/ddsi_serdata.h>
#include <dds/ddsi/ddsi_sertype.h>
#include <dds/ddsi/q_radmin.h>

#include <cstring>
#include <span>
#include <thread>

namespace rigsight {
namespace {

struct ByteSample : ddsi_serdata {
    std::string bytes;
    /// The only thread that may block. Cyclone's own threads retransmit lost data, and must not.
    std::thread::id writer;
    std::set<uint16_t> subscriberPorts;
    mutable size_t nextPause = 0; ///< The offset in `bytes` at which to wait for receivers next.
};

// Throttles the sending of a large sample. Cyclone has no flow control for a first transmission, but it asks
// for each datagram's bytes just before it sends them, so the writer can wait here.
void paceAt(const ByteSample& sample, size_t offset) {
    if (sample.writer != std::this_thread::get_id() || sample.subscriberPorts.empty() ||
        offset < sample.nextPause)
        return;
    sample.nextPause = offset + largestBurst;
    waitForLocalReceivers(sample.subscriberPorts);
}

ByteSample* sampleOf(const ddsi_sertype* type, ddsi_serdata_kind kind, std::string bytes = {}) {
    bytes.resize((bytes.size() + 3) / 4 * 4); // samples are sent in whole 4-byte words
    auto* sample = new ByteSample{{}, std::move(bytes)};
    ddsi_serdata_init(sample, type, kind);
    return sample;
}

// The fragments come in order, and may overlap.
ddsi_serdata* sampleFromFragments(const ddsi_sertype* type, ddsi_serdata_kind kind, const nn_rdata* fragment,
                                  size_t /*size*/) {
    std::string bytes;
    for (; fragment; fragment = fragment->nextfrag)
        if (fragment->min <= bytes.size() && fragment->maxp1 > bytes.size()) {
            const auto* payload = reinterpret_cast<const char*>(
                NN_RMSG_PAYLOADOFF(fragment->rmsg, NN_RDATA_PAYLOAD_OFF(fragment)));
            bytes.append(payload + bytes.size() - fragment->min, fragment->maxp1 - bytes.size());
        }
    return sampleOf(type, kind, std::move(bytes));
}

ddsi_serdata* sampleFromPieces(const ddsi_sertype* type, ddsi_serdata_kind kind, ddsrt_msg_iovlen_t count,
                               const ddsrt_iovec_t* pieces, size_t /*size*/) {
    std::string bytes;
    for (const ddsrt_iovec_t& piece : std::span(pieces, count))
        bytes.append(static_cast<const char*>(piece.iov_base), piece.iov_len);
    return sampleOf(type, kind, std::move(bytes));
}

// ROS topics have no keys, and no sample is ever deserialised into a C structure.
const ddsi_serdata_ops sampleFunctions{
    .eqkey = [](const ddsi_serdata*, const ddsi_serdata*) { return true; },
    .get_size = [](const ddsi_serdata* sample) { return static_cast<uint32_t>(bytesIn(*sample).size()); },
    .from_ser = sampleFromFragments,
    .from_ser_iov = sampleFromPieces,
    .from_keyhash = [](const ddsi_sertype* type, const ddsi_keyhash*) -> ddsi_serdata* {
        return sampleOf(type, SDK_KEY);
    },
    .from_sample = [](const ddsi_sertype* type, ddsi_serdata_kind, const void*) -> ddsi_serdata* {
        return sampleOf(type, SDK_KEY, {0, 1, 0, 0});
    },
    .to_ser = [](const ddsi_serdata* sample, size_t offset, size_t size,
                 void* into) { std::memcpy(into, bytesIn(*sample).data() + offset, size); },
    .to_ser_ref =
        [](const ddsi_serdata* sample, size_t offset, size_t size, ddsrt_iovec_t* piece) {
            paceAt(*static_cast<const ByteSample*>(sample), offset);
            *piece = {const_cast<char*>(bytesIn(*sample).data() + offset), size};
            return ddsi_serdata_ref(sample);
        },
    .to_ser_unref = [](ddsi_serdata* sample, const ddsrt_iovec_t*) { ddsi_serdata_unref(sample); },
    .to_sample = [](const ddsi_serdata*, void*, void**, void*) { return false; },
    .to_untyped =
        [](const ddsi_serdata* sample) {
            ddsi_serdata* key = sampleOf(sample->type, SDK_KEY);
            key->type = nullptr;
            return key;
        },
    .untyped_to_sample = [](const ddsi_sertype*, const ddsi_serdata*, void*, void**, void*) { return true; },
    .free = [](ddsi_serdata* sample) { delete static_cast<ByteSample*>(sample); },
    .print = [](const ddsi_sertype*, const ddsi_serdata*, char* text, size_t) -> size_t {
        *text = 0;
        return 0;
    },
    .get_keyhash = [](const ddsi_serdata*, ddsi_keyhash* hash, bool) { *hash = {}; }};

const ddsi_sertype_ops typeFunctions{
    .version = ddsi_sertype_v0,
    .free =
        [](ddsi_sertype* type) {
            ddsi_sertype_fini(type);
            delete type;
        },
    .zero_samples = [](const ddsi_sertype*, void*, size_t) {},
    .realloc_samples = [](void**, const ddsi_sertype*, void*, size_t, size_t) {},
    .free_samples = [](const ddsi_sertype*, void**, size_t, dds_free_op_t) {},
    // Cyclone has already compared the names
    .equal = [](const ddsi_sertype*, const ddsi_sertype*) { return true; },
    .hash = [](const ddsi_sertype*) { return 0U; }};

} // namespace

ddsi_sertype* newByteType(const std::string& name) {
    auto* type = new ddsi_sertype{};
    ddsi_sertype_init_flags(type, name.c_str(), &typeFunctions, &sampleFunctions,
                            DDSI_SERTYPE_FLAG_TOPICKIND_NO_KEY);
    // the only one that ROS matches
    type->allowed_data_representation = DDS_DATA_REPRESENTATION_FLAG_XCDR1;
    return type;
}

ddsi_serdata* newSample(const ddsi_sertype* type, std::string cdr, std::set<uint16_t> subscriberPorts) {
    ByteSample* sample = sampleOf(type, SDK_DATA, std::move(cdr));
    sample->writer = std::this_thread::get_id();
    sample->subscriberPorts = std::move(subscriberPorts);
    return sample;
}

const std::string& bytesIn(const ddsi_serdata& sample) {
    return static_cast<const ByteSample&>(sample).bytes;
}

} // namespace rigsight
