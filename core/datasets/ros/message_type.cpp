#include "core/datasets/ros/message_type.h"

#include "core/base/digest.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/datasets/bytes.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// Calls `use` with a zero of the C++ type that a ROS number has. False for any other type.
template <typename Use>
bool withNumberType(const std::string& type, Use use) {
    const auto is = [&](std::string_view name, auto zero) { return type == name && (use(zero), true); };
    return is("float64", 0.0) || is("float32", 0.0F) || is("uint8", uint8_t{}) || is("uint32", uint32_t{}) ||
           is("int32", int32_t{}) || is("bool", uint8_t{}) || is("byte", uint8_t{}) ||
           is("char", uint8_t{}) || is("int8", int8_t{}) || is("uint16", uint16_t{}) ||
           is("int16", int16_t{}) || is("int64", int64_t{}) || is("uint64", uint64_t{});
}

bool isBuiltIn(const std::string& type) {
    return type == "string" || type == "time" || type == "duration" || withNumberType(type, [](auto) {});
}

constexpr size_t cdrPreface = 4;

} // namespace

std::string plainTypeName(const std::string& name) {
    return replaceAll(name, "/msg/", "/");
}

MessageType::MessageType(std::string name, std::string definition, Ros ros)
    : name_(std::move(name)), definition_(std::move(definition)), ros_(ros) {
    std::string owner = name_;
    layouts_[owner];
    for (const std::string_view whole : split(definition_, '\n')) {
        const std::string_view line = trim(whole.substr(0, whole.find('#')));
        if (line.starts_with("MSG:")) {
            owner = plainTypeName(std::string(trim(line.substr(4))));
            layouts_[owner] = {};
        } else if (!line.empty() && line[0] != '=') {
            addLine(owner, line);
        }
    }
    for (const char* type : {"time", "duration", "builtin_interfaces/Time"})
        layouts_.try_emplace(type, Layout{{}, {{"uint32", "sec", "sec"}, {"uint32", "nanosec", "nanosec"}}});
}

void MessageType::addLine(const std::string& owner, std::string_view line) {
    const std::vector<std::string_view> words = splitWords(line);
    if (words.size() < 2)
        throw Failure({}, "dataset-damaged",
                      fmt::format("the definition of {} has the line {}", owner, inQuotes(line)));
    if (words[1].find('=') != std::string_view::npos || (words.size() > 2 && words[2].starts_with('='))) {
        layouts_[owner].constants.emplace_back(line);
        return;
    }
    Member member{plainTypeName(std::string(words[0].substr(0, words[0].find_first_of("[<")))),
                  std::string(words[1]), toLower(words[1])};
    if (const size_t bracket = words[0].find('['); bracket != std::string_view::npos) {
        member.isList = true;
        member.fixedLength = static_cast<size_t>(std::clamp(
            parseNumber(words[0].substr(bracket + 1, words[0].size() - bracket - 2)).value_or(0), 0.0, 1e9));
    }
    if (member.type == "Header")
        member.type = "std_msgs/Header";
    else if (!isBuiltIn(member.type) && member.type.find('/') == std::string::npos)
        member.type = owner.substr(0, owner.find('/') + 1) + member.type;
    layouts_[owner].members.push_back(std::move(member));
}

const MessageType::Layout& MessageType::layoutOf(const std::string& type) const {
    const auto found = layouts_.find(type);
    if (found == layouts_.end())
        throw Failure({}, "dataset-damaged",
                      fmt::format("the definition of {} leaves out {}", name_, inQuotes(type)));
    return found->second;
}

std::string MessageType::md5Of(const std::string& type) const {
    std::vector<std::string> lines = layoutOf(type).constants;
    for (const Member& member : layoutOf(type).members) {
        const std::string length = member.fixedLength > 0 ? std::to_string(member.fixedLength) : "";
        const std::string brackets = member.isList ? "[" + length + "]" : "";
        lines.push_back(fmt::format(
            "{} {}", isBuiltIn(member.type) ? member.type + brackets : md5Of(member.type), member.name));
    }
    return rigsight::md5Of(join(lines, "\n"));
}

class MessageType::Encoder {
public:
    explicit Encoder(const MessageType& type) : type_(type), cdr_(type.ros_ == Ros::Two) {
        if (cdr_)
            out.raw({"\0\1\0\0", cdrPreface});
    }

    void addValue(const std::string& type, const Json& value) {
        if (type == "string") {
            const std::string text =
                (value.is_string() ? value.get<std::string>() : "") + std::string(cdr_ ? 1 : 0, '\0');
            addNumber(static_cast<uint32_t>(text.size()));
            out.raw(text);
        } else if (!withNumberType(type, [&](auto zero) {
                       addNumber(value.is_number() ? value.get<decltype(zero)>() : zero);
                   })) {
            out.bytes.append(cdr_ && type_.layoutOf(type).members.empty() ? 1 : 0, 0);
            for (const Member& member : type_.layoutOf(type).members)
                addMember(member, value.contains(member.key) ? value[member.key] : nothing_);
        }
    }

    ByteWriter out;

private:
    template <typename Number>
    void addNumber(Number number) {
        while (cdr_ && (out.bytes.size() - cdrPreface) % sizeof number != 0)
            out.bytes += '\0';
        out.put<Number>(number);
    }

    void addMember(const Member& member, const Json& value) {
        if (!member.isList)
            return addValue(member.type, value);
        if (member.fixedLength == 0)
            addNumber(static_cast<uint32_t>(value.is_binary() ? value.get_binary().size() : value.size()));
        if (value.is_binary())
            out.raw(bytesOf(value.get_binary()));
        else
            for (size_t i = 0; i < (member.fixedLength > 0 ? member.fixedLength : value.size()); ++i)
                addValue(member.type, i < value.size() ? value[i] : nothing_);
    }

    const MessageType& type_;
    bool cdr_;
    Json nothing_;
};

class MessageType::Decoder {
public:
    Decoder(const MessageType& type, std::string_view bytes)
        : type_(type), cdr_(type.ros_ == Ros::Two), in_(bytes), valuesLeft_(4 * bytes.size() + 1000) {
        if (cdr_ && !in_.raw(cdrPreface).starts_with(std::string_view("\0\1", 2)))
            throw Failure({}, "format-unknown", "a message is not in little-endian CDR");
    }

    Json valueOf(const std::string& type, int depth) {
        if (depth > 32 || valuesLeft_-- == 0)
            throw Failure({}, "dataset-damaged", "the definition of " + type_.name_ + " has no end");
        if (type == "string") {
            const std::string_view text = in_.raw(number<uint32_t>());
            return std::string(text.substr(0, text.find('\0')));
        }
        Json value = Json::object();
        if (withNumberType(type, [&](auto zero) { value = number<decltype(zero)>(); }))
            return value;
        const std::vector<Member>& members = type_.layoutOf(type).members;
        in_.raw(cdr_ && members.empty() ? 1 : 0); // CDR has no empty structures
        for (const Member& member : members)
            value[member.key] = member.isList ? listOf(member, depth + 1) : valueOf(member.type, depth + 1);
        return value;
    }

private:
    template <typename Number>
    Number number() {
        while (cdr_ && (in_.position() - cdrPreface) % sizeof(Number) != 0)
            in_.raw(1);
        return in_.get<Number>();
    }

    Json listOf(const Member& member, int depth) {
        const size_t count = member.fixedLength > 0 ? member.fixedLength : number<uint32_t>();
        if (member.type == "uint8" || member.type == "byte") {
            const std::string_view bytes = in_.raw(count);
            return Json::binary(std::vector<uint8_t>(bytes.begin(), bytes.end()));
        }
        Json list = Json::array();
        for (size_t i = 0; i < count; ++i)
            list.push_back(valueOf(member.type, depth));
        return list;
    }

    const MessageType& type_;
    bool cdr_;
    ByteReader in_;
    size_t valuesLeft_;
};

std::string MessageType::encode(const Json& message) const {
    Encoder encoder(*this);
    encoder.addValue(name_, message);
    return std::move(encoder.out.bytes);
}

Json MessageType::decode(std::string_view bytes) const {
    return Decoder(*this, bytes).valueOf(name_, 0);
}

} // namespace rigsight
