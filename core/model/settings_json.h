#pragma once

// A sensor parameter's value as JSON.

#include "core/model/settings.h"
#include "core/text/json.h"

namespace rigsight {

inline Json jsonOf(const Setting& setting) {
    if (const auto* number = std::get_if<double>(&setting))
        return jsonNumber(*number);
    if (const auto* numbers = std::get_if<std::vector<double>>(&setting))
        return jsonNumbers(*numbers);
    return std::visit([](const auto& held) { return Json(held); }, setting);
}

} // namespace rigsight
