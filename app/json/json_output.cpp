#include "app/json/json_output.h"
#include "core/model/settings_json.h"

#include <iostream>

namespace rigsight {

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
    std::cout << value.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

} // namespace rigsight
