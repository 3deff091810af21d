// A small linear least-squares solver for fitting lens models. Eigen's solvers are slow to compile.
#pragma once

#include <valarray>
#include <vector>

namespace rigsight {

/// Returns the weights of `columns` whose sum is nearest to `target`, by modified Gram-Schmidt. The columns
/// must be linearly independent.
inline std::vector<double> solveLeastSquares(std::vector<std::valarray<double>> columns,
                                             const std::valarray<double>& target) {
    const size_t count = columns.size();
    columns.push_back(target);
    std::vector<std::vector<double>> upper(count, std::vector<double>(count + 1));
    for (size_t i = 0; i < count; ++i)
        for (size_t j = i + 1; j <= count; ++j) {
            upper[i][j] = (columns[i] * columns[j]).sum() / (columns[i] * columns[i]).sum();
            columns[j] -= upper[i][j] * columns[i];
        }
    std::vector<double> weights(count);
    for (size_t i = count; i-- > 0;) {
        weights[i] = upper[i][count];
        for (size_t j = i + 1; j < count; ++j)
            weights[i] -= upper[i][j] * weights[j];
    }
    return weights;
}

} // namespace rigsight
