#include "app/json/json_output.h"

#include <cmath>
#include <iostream>

namespace rigsight {

Json numberOrNull(double value) {
    return std::isfinite(value) ? jsonNumber(value) : Json();
}

Json jsonOf(const Diagnostic& problem) {
    return {{"code", problem.code},
            {"severity", nameOf(problem.severity)},
            {"file", problem.where.file},
            {"line", problem.where.line},
            {"message", problem.message}};
}

Json jsonOf(const Diagnostics& problems) {
    Json list = Json::array();
    for (const Diagnostic& problem : problems)
        list.push_back(jsonOf(problem));
    return list;
}

void printJson(const Json& value) {
    std::cout << textOf(value, 2) << '\n';
}

} // namespace rigsight
