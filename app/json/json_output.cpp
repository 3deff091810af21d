#include "app/json/json_output.h"

#include <cmath>
#include <iostream>

namespace rigsight {

Json numberOrNull(double value) {
    return std::isfinite(value) ? jsonNumber(value) : Json();
}

void printJson(const Json& value) {
    std::cout << textOf(value, 2) << '\n';
}

} // namespace rigsight
