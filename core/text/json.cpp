#include "core/text/json.h"

#include "core/base/diagnostic.h"

namespace rigsight {

std::string textOf(const Json& value, int indent) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json parseJson(std::string_view text, const std::string& file, const Json::parser_callback_t& callback) {
    try {
        return Json::parse(text, callback);
    } catch (const Json::parse_error& error) {
        const std::string_view before = text.substr(0, error.byte > 0 ? error.byte - 1 : 0);
        const std::string_view cause = error.what();
        throw Failure({file, 1 + static_cast<int>(std::ranges::count(before, '\n'))}, "json-malformed",
                      "this is not valid JSON: " + std::string(cause.substr(cause.find(": ") + 2, 160)));
    } catch (const Json::out_of_range&) {
        throw Failure({file}, "json-malformed", "this JSON has a number that is too large to read");
    }
}

Json jsonNumber(double value, int decimals) {
    const double scale = std::pow(10.0, decimals);
    const double rounded = std::abs(value) < 1e6 ? std::round(value * scale) / scale : value;
    return rounded == std::floor(rounded) && std::abs(rounded) < 1e15 ? Json(static_cast<int64_t>(rounded))
                                                                      : Json(rounded);
}

Json jsonNumbers(std::span<const double> values, int decimals) {
    Json list = Json::array();
    for (const double value : values)
        list.push_back(jsonNumber(value, decimals));
    return list;
}

Json jsonOf(const Pose& pose) {
    return {{"position", jsonOfRows(pose.translation())},
            {"orientation", jsonNumbers(quaternionOf(pose.linear()))}};
}

Json jsonOfRows(const Eigen::MatrixXd& matrix, int decimals) {
    const Eigen::MatrixXd turned = matrix.transpose();
    return jsonNumbers({turned.data(), static_cast<size_t>(turned.size())}, decimals);
}

} // namespace rigsight
