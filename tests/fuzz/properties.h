#pragma once

// What must hold for any input. The seeded tests and the fuzzers both call these, and a breach throws
// std::logic_error.

#include <string_view>

namespace rigsight {

/// The first three bytes choose an element and a change to it, and the rest is XML. The change must give the
/// tree that it asks for, and its inverse the original bytes. False when the input is no XML to change.
bool checkSplice(std::string_view input);

/// As a xacro expression, the input gives a value or a clear error; and the value's own spelling reads back
/// as that value. False for the error.
bool checkExpression(std::string_view input);

} // namespace rigsight
