#pragma once

#include "core/analysis/figures.h"

namespace rigsight {

struct TopicTraffic {
    std::string topic, type;
    bool incoming;
    int peers;                   ///< Its subscribers or, if it is incoming, its publishers.
    double rate, bytesPerSecond; ///< Over the last few seconds.
};

TextTable tableOf(const std::vector<TopicTraffic>& topics);

} // namespace rigsight
