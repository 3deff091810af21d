// Reads an IMU's log from a CSV file. real_recording.h declares `readImuLog`.

#include "core/analysis/fit/quantiles.h"
#include "core/analysis/fit/real_recording.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/datasets/readers/sources.h"

#include <fmt/core.h>

#include <regex>

namespace rigsight {
namespace {

/// The time, three angular velocities and three accelerations.
constexpr size_t columnCount = 7;
using ImuRow = std::array<double, columnCount>;

struct ImuColumns {
    char separator;
    std::vector<std::string> heads; ///< In lower case.
    std::array<size_t, columnCount> indices{};
    size_t nanoseconds = SIZE_MAX; ///< A column that completes one of whole seconds.

    const std::string& headOf(size_t column) const { return heads[indices[column]]; }
};

/// Splits a row at each separator that is not between double quotes.
std::vector<std::string_view> fieldsOf(std::string_view line, char separator) {
    std::vector<std::string_view> fields;
    size_t start = 0;
    bool isQuoted = false;
    for (size_t i = 0; i <= line.size(); ++i)
        if (i == line.size() || (line[i] == separator && !isQuoted)) {
            fields.push_back(line.substr(start, i - start));
            start = i + 1;
        } else if (line[i] == '"') {
            isQuoted = !isQuoted;
        }
    return fields;
}

std::optional<ImuColumns> imuColumnsOf(std::string_view line) {
    static const std::regex time(R"([\W_]*(t|(.*[\W_])?(time|timestamp|stamp|secs?)(_?[mun]s)?)([\W_].*)?)");
    static const std::regex nanoseconds(R"((.*[\W_])?(nanosec|nsecs?)\W*)");
    // Its groups are a gyroscope's name, and the axis as a letter or an index.
    static const std::regex axis(
        R"(\W*(?:(.*gyr[a-z]*|.*angular[\W_]?(?:vel[a-z]*|rate)|omega|[gw]|w_rs_s)|.*acc[a-z]*|alpha|a|a_rs_s)(?:[\W_]*([xyz])(?:[\W_].*)?|[a-z_0-9]*\[([012])\]\W*))");
    static const std::regex other(".*(covariance|bias|clip|integral).*");
    const size_t at = line.find_first_of(";\t");
    ImuColumns columns{at == std::string::npos ? ',' : line[at]};
    for (const std::string_view head : fieldsOf(line.substr(0, 10'000), columns.separator))
        columns.heads.push_back(toLower(trim(head).substr(0, 100)));
    columns.indices.fill(SIZE_MAX);
    for (size_t i = columns.heads.size(); i-- > 0;) {
        const std::string& head = columns.heads[i];
        if (std::smatch parts; std::regex_match(head, nanoseconds))
            columns.nanoseconds = i;
        else if (std::regex_match(head, time))
            columns.indices[0] = i;
        else if (std::regex_match(head, parts, axis) && !std::regex_match(head, other))
            columns.indices[(parts[1].matched ? 1 : 4) +
                            (parts[2].matched ? parts.str(2)[0] - 'x' : parts.str(3)[0] - '0')] = i;
    }
    if (std::ranges::count(columns.indices, SIZE_MAX) > 0)
        return std::nullopt;
    if (columns.nanoseconds != columns.indices[0] + 1)
        columns.nanoseconds = SIZE_MAX;
    return columns;
}

struct NamedUnit {
    const char* name;
    double size; ///< In SI units.
};

/// The unit is the head's, or else the one that gives a rate from 5 Hz to 5 kHz.
NamedUnit unitOfTime(const std::string& head, const std::vector<ImuRow>& rows) {
    constexpr std::array<NamedUnit, 4> units{{{"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"ns", 1e-9}}};
    for (const NamedUnit& unit : units)
        if (std::regex_match(head, std::regex(fmt::format(R"((.*[\W_]|time){}\W*)", unit.name))))
            return unit;
    std::vector<double> intervals;
    for (size_t i = 10; i < rows.size(); ++i) // a coarse clock gives neighbours the same time
        intervals.push_back((rows[i][0] - rows[i - 10][0]) / 10);
    const double interval = quantileOf(std::move(intervals), 0.5);
    return *std::find_if(units.begin(), units.end() - 1,
                         [&](const NamedUnit& unit) { return !(interval * unit.size > 0.201); });
}

/// Returns nullopt if the head names no unit.
std::optional<NamedUnit> unitOfRotation(const std::string& head) {
    for (const auto& [word, unit] :
         std::initializer_list<std::pair<const char*, NamedUnit>>{{"mdps", {"m°/s", degree / 1000}},
                                                                  {"dps", {"°/s", degree}},
                                                                  {"deg", {"°/s", degree}},
                                                                  {"°", {"°/s", degree}},
                                                                  {"mrad", {"mrad/s", 1e-3}},
                                                                  {"rad", {"rad/s", 1}}})
        if (head.find(word) != std::string::npos)
            return unit;
    return std::nullopt;
}

/// Appends a row of units, such as `s,deg/s,…`, to the headings. Returns false if the line is no such row.
bool addUnits(std::string_view line, ImuColumns& columns) {
    static const std::regex number(R"(^[\s"+.,-]*\d)");
    const std::vector<std::string_view> units = fieldsOf(line, columns.separator);
    const auto isUnit = [&](size_t index) {
        return index < units.size() && !std::regex_search(std::string(units[index].substr(0, 20)), number);
    };
    if (!std::ranges::all_of(columns.indices, isUnit))
        return false;
    for (const size_t index : columns.indices)
        columns.heads[index] += " " + toLower(trim(units[index]).substr(0, 20));
    return true;
}

/// Whether the mark stands in some number where it cannot be grouping thousands, as in 0.125 or 9.81.
bool isDecimalMark(char mark, std::span<const std::string_view> lines, const ImuColumns& columns) {
    const auto shows = [mark](std::string_view field) {
        const size_t at = field.find(mark);
        if (at == std::string::npos)
            return false;
        const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
        const std::string_view before = field.substr(0, at);
        const auto whole = std::ranges::count_if(before, isDigit);
        const std::string_view after = field.substr(at + 1);
        return whole == 0 || whole > 3 || (whole == 1 && before.ends_with('0')) ||
               std::ranges::find_if_not(after, isDigit) - after.begin() != 3;
    };
    return std::ranges::any_of(lines, [&](std::string_view line) {
        const std::vector<std::string_view> fields = fieldsOf(line, columns.separator);
        return !line.starts_with('#') && std::ranges::any_of(columns.indices, [&](size_t index) {
            return index < fields.size() && shows(fields[index]);
        });
    });
}

/// A spreadsheet may write 33108 as 33.108 or 33,108. That is the mark which no number uses for its decimals,
/// if some use the other. Returns "" if there is none.
std::string_view thousandsMarkOf(std::span<const std::string_view> lines, const ImuColumns& columns) {
    const bool hasPoints = isDecimalMark('.', lines, columns);
    if (hasPoints == isDecimalMark(',', lines, columns))
        return "";
    return hasPoints ? "," : ".";
}

std::vector<ImuRow> imuRowsOf(std::span<const std::string_view> lines, size_t first,
                              const ImuColumns& columns, const fs::path& file) {
    // The last line may be cut short.
    const std::string_view thousands =
        thousandsMarkOf(lines.first(std::max(first, lines.size() - 1)).subspan(first), columns);
    std::vector<ImuRow> rows;
    for (size_t line = first; line < lines.size(); ++line) {
        if (lines[line].find_first_not_of(" \t\r,;") == std::string::npos || lines[line].starts_with('#'))
            continue;
        const std::vector<std::string_view> fields = fieldsOf(lines[line], columns.separator);
        if (line + 1 == lines.size() && !rows.empty())
            break; // it has no line end, so the logger may have stopped within it
        const auto numberAt = [&](size_t index) {
            std::string field(index < fields.size() ? trim(fields[index]) : "");
            field = replaceAll(thousands.empty() ? field : replaceAll(field, thousands, ""), ",", ".");
            if (field.size() > 1 && field.starts_with('"') && field.ends_with('"'))
                field = field.substr(1, field.size() - 2);
            const double number = parseNumber(field).value_or(NAN);
            if (!std::isfinite(number))
                throw Failure(
                    {file.string(), static_cast<int>(line + 1)}, "dataset-damaged",
                    fmt::format("{} is {}, which is not a number", columns.heads[index], inQuotes(field)));
            return number;
        };
        std::ranges::transform(columns.indices, rows.emplace_back().begin(), numberAt);
        rows.back()[0] += columns.nanoseconds == SIZE_MAX ? 0 : numberAt(columns.nanoseconds) / 1e9;
    }
    return rows;
}

class ImuLog final : public PlayedStream {
public:
    ImuLog(const fs::path& file, std::vector<ImuRow> rows)
        : PlayedStream(file.filename().string(), "csv", Kind::Values), rows_(std::move(rows)) {}

    size_t size() const override { return rows_.size(); }
    std::optional<double> timeOf(size_t index) const override { return rows_.at(index)[0]; }
    PlayedValues values(size_t index) const override {
        const ImuRow& row = rows_.at(index);
        return {{"angular_velocity", {row[1], row[2], row[3]}},
                {"linear_acceleration", {row[4], row[5], row[6]}}};
    }

private:
    std::vector<ImuRow> rows_;
};

} // namespace

std::shared_ptr<PlayedStream> readImuLog(const fs::path& file, Diagnostics& problems) {
    constexpr size_t longestPreamble = 30;
    const std::string text = readText(file);
    const std::vector<std::string_view> lines = split(text, '\n');
    std::optional<ImuColumns> columns;
    size_t line = 0;
    while (!columns && line < std::min(lines.size(), longestPreamble))
        columns = imuColumnsOf(lines[line++]);
    if (columns && line < lines.size() && addUnits(lines[line], *columns))
        ++line;
    std::vector<ImuRow> rows = columns ? imuRowsOf(lines, line, *columns, file) : std::vector<ImuRow>();
    if (!columns || rows.empty()) {
        problems.warning({file.string(), 1}, "format-unknown",
                         "an IMU's log needs a heading such as t,gx,gy,gz,ax,ay,az, and readings below it");
        return nullptr;
    }
    const NamedUnit time = unitOfTime(columns->headOf(0), rows);
    // Loggers that give acceleration in g give rotation in degrees.
    const bool isInG =
        std::abs(medianOver(rows, [](const ImuRow& row) { return Vec3(&row[4]).norm(); }) - 1) < 0.15;
    const NamedUnit rotation =
        unitOfRotation(columns->headOf(1))
            .value_or(isInG ? NamedUnit{"°/s", degree} : NamedUnit{"rad/s or counts", 1});
    for (const double start = rows[0][0]; ImuRow & row : rows) {
        row[0] = (row[0] - start) * time.size;
        Eigen::Map<Vec3>{&row[1]} *= rotation.size;
    }
    problems.note(
        {file.string(), static_cast<int>(line)}, "columns-guessed",
        fmt::format(
            "the time is read from {} in {}, the gyroscope from {} in {}, and the accelerometer from {}",
            inQuotes(columns->headOf(0)), time.name, inQuotes(columns->headOf(1)), rotation.name,
            inQuotes(columns->headOf(4))));
    return std::make_shared<ImuLog>(file, std::move(rows));
}

} // namespace rigsight
