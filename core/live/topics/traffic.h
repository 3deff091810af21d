#pragma once

// Traffic statistics of live topics.

#include "core/analysis/figures.h"

namespace rigsight {

struct TopicTraffic {
    std::string topic, type;
    bool incoming;
    int peers; ///< The number of subscribers or, for an incoming topic, of publishers.
    /// Messages and bytes per second over the last few seconds; 0 if the topic is idle.
    double rate, bytesPerSecond;
};

TextTable tableOf(const std::vector<TopicTraffic>& topics);

} // namespace rigsight
