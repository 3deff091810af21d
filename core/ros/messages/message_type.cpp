#include "core/ros/messages/message_type.h"

#include "core/base/bytes.h"
#include "core/base/files/digest.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/ros/messages/message_parts.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// Calls `use` with a zero of the C++ type that matches a numeric ROS type. Returns false for other types.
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

/// Returns the first integer in part of a type name, such as `string<=8` or `36]`; 0 if there is none.
size_t countIn(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
    return static_cast<size_t>(
        std::min(parseNumber(text.substr(0, text.find_first_not_of("0123456789"))).value_or(0), 1e9));
}

/// Returns the id of a non-array type in `type_description_interfaces/FieldType`. A nested message is 1.
int fieldTypeIdOf(const std::string& type) {
    static const std::map<std::string, int> ids{{"int8", 2},   {"uint8", 3},    {"char", 3},     {"int16", 4},
                                                {"uint16", 5}, {"int32", 6},    {"uint32", 7},   {"int64", 8},
                                                {"uint64", 9}, {"float32", 10}, {"float64", 11}, {"bool", 15},
                                                {"byte", 16},  {"string", 17}};
    return ids.contains(type) ? ids.at(type) : 1;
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
    size_t fields = 0;
    const auto expand = [&](const auto& self, const std::string& type, int depth) -> void {
        if (depth > 32 || ++fields > 100'000)
            throw Failure({}, "dataset-damaged",
                          "the definition of " + name_ + " is recursive, or has more than 100,000 fields");
        if (const auto layout = layouts_.find(type); layout != layouts_.end())
            for (const Member& member : layout->second.members)
                self(self, member.type, depth + 1);
    };
    expand(expand, name_, 0);
}

void MessageType::addLine(const std::string& owner, std::string_view line) {
    const std::vector<std::string_view> words = splitWords(line);
    if (words.size() < 2)
        throw Failure({}, "dataset-damaged",
                      fmt::format("the definition of {} has the invalid line {}", owner, inQuotes(line)));
    if (words[1].find('=') != std::string_view::npos || (words.size() > 2 && words[2].starts_with('='))) {
        layouts_[owner].constants.emplace_back(line);
        return;
    }
    Member member{plainTypeName(std::string(words[0].substr(0, words[0].find_first_of("[<")))),
                  std::string(words[1]), toLower(words[1])};
    if (const size_t bracket = words[0].find('['); bracket != std::string_view::npos) {
        member.isList = true;
        const std::string_view length = words[0].substr(bracket + 1);
        (length.starts_with("<=") ? member.mostItems : member.fixedLength) = countIn(length);
    }
    if (words[0].starts_with("string<="))
        member.mostCharacters = countIn(words[0]);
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
                      fmt::format("the definition of {} lacks its nested type {}", name_, inQuotes(type)));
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

// The text is hashed, so its order and its spaces are fixed by REP 2016.
std::string MessageType::descriptionOf(const std::string& type) const {
    constexpr int boundedString = 21;
    // The id offset from a type to its array, again to its bounded sequence, and again to its unbounded one.
    constexpr int listStep = 48;
    std::vector<Member> members = layoutOf(type).members;
    if (members.empty())
        members.push_back({"uint8", "structure_needs_at_least_one_member"});
    std::vector<std::string> fields;
    for (const Member& member : members) {
        const int id = member.mostCharacters > 0 ? boundedString : fieldTypeIdOf(member.type);
        const int sequence = member.mostItems > 0 ? 2 : 3;
        const int list = member.fixedLength > 0 ? 1 : sequence;
        fields.push_back(fmt::format(
            R"({{"name": "{}", "type": {{"type_id": {}, "capacity": {}, "string_capacity": {}, "nested_type_name": "{}"}}}})",
            member.name, id + (member.isList ? list * listStep : 0), member.fixedLength + member.mostItems,
            member.mostCharacters, id == 1 ? replaceAll(member.type, "/", "/msg/") : ""));
    }
    return fmt::format(R"({{"type_name": "{}", "fields": [{}]}})", replaceAll(type, "/", "/msg/"),
                       join(fields, ", "));
}

std::string MessageType::typeHash() const {
    std::map<std::string, std::string> referenced;
    for (std::vector<std::string> open{name_}; !open.empty();) {
        const std::string type = std::move(open.back());
        open.pop_back();
        for (const Member& member : layoutOf(type).members)
            if (fieldTypeIdOf(member.type) == 1 &&
                referenced.emplace(replaceAll(member.type, "/", "/msg/"), descriptionOf(member.type)).second)
                open.push_back(member.type);
    }
    std::vector<std::string> descriptions;
    descriptions.reserve(referenced.size());
    for (const auto& entry : referenced)
        descriptions.push_back(entry.second);
    return "RIHS01_" +
           Digest()
               .add(fmt::format(R"({{"type_description": {}, "referenced_type_descriptions": [{}]}})",
                                descriptionOf(name_), join(descriptions, ", ")))
               .text();
}

MessageType MessageType::inRos2() const {
    MessageType converted = *this;
    converted.ros_ = Ros::Jazzy;
    std::erase_if(converted.layouts_["std_msgs/Header"].members,
                  [](const Member& member) { return member.name == "seq"; });
    return converted;
}

class MessageType::Encoder {
public:
    explicit Encoder(const MessageType& type) : type_(type), cdr_(type.ros_ != Ros::Noetic) {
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
        : type_(type), cdr_(type.ros_ != Ros::Noetic), in_(bytes), valuesLeft_(4 * bytes.size() + 1000) {
        if (cdr_ && !in_.raw(cdrPreface).starts_with(std::string_view("\0\1", 2)))
            throw Failure({}, "format-unknown", "a message is not in little-endian CDR");
    }

    Json valueOf(const std::string& type) {
        if (valuesLeft_-- == 0)
            throw Failure({}, "dataset-damaged",
                          "the definition of " + type_.name_ + " does not fit the message");
        if (type == "string") {
            const std::string_view text = in_.raw(number<uint32_t>());
            return std::string(text.substr(0, text.find('\0')));
        }
        Json value = Json::object();
        if (withNumberType(type, [&](auto zero) { value = number<decltype(zero)>(); }))
            return value;
        const std::vector<Member>& members = type_.layoutOf(type).members;
        in_.raw(cdr_ && members.empty() ? 1 : 0); // an empty structure takes one byte in CDR
        for (const Member& member : members)
            value[member.key] = member.isList ? listOf(member) : valueOf(member.type);
        return value;
    }

private:
    template <typename Number>
    Number number() {
        while (cdr_ && (in_.position() - cdrPreface) % sizeof(Number) != 0)
            in_.raw(1);
        return in_.get<Number>();
    }

    Json listOf(const Member& member) {
        const size_t count = member.fixedLength > 0 ? member.fixedLength : number<uint32_t>();
        if (member.type == "uint8" || member.type == "byte")
            return binaryOf(in_.raw(count));
        Json list = Json::array();
        for (size_t i = 0; i < count; ++i)
            list.push_back(valueOf(member.type));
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
    return Decoder(*this, bytes).valueOf(name_);
}

} // namespace rigsight
