// Checks tables of Python expressions against their results or their error messages.
#pragma once

#include "core/xacro/python/eval.h"

#include <gtest/gtest.h>

namespace rigsight {

using PythonCases = std::vector<std::pair<std::string, std::string>>;

inline py::Object pythonValueOf(const std::string& expression) {
    const py::Budget budget;
    return py::evaluate(expression, [](const std::string&) { return std::nullopt; });
}

/// The `repr` of the expression's value, or its error message after `error: `.
inline std::string pythonOutcomeOf(const std::string& expression) {
    try {
        return pythonValueOf(expression).repr();
    } catch (const py::Error& error) {
        return std::string("error: ") + error.what();
    }
}

inline void expectPythonResults(const PythonCases& cases) {
    for (const auto& [expression, result] : cases)
        EXPECT_EQ(pythonOutcomeOf(expression), result) << expression;
}

inline void expectPythonNumbers(const std::vector<std::pair<std::string, double>>& cases) {
    for (const auto& [expression, number] : cases)
        EXPECT_DOUBLE_EQ(pythonValueOf(expression).real(), number) << expression;
}

inline void expectPythonErrors(const PythonCases& cases) {
    for (const auto& [expression, message] : cases)
        EXPECT_EQ(pythonOutcomeOf(expression), "error: " + message) << expression;
}

} // namespace rigsight
