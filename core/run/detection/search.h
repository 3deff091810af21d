#pragma once

#include "core/run/detection/perceived.h"

namespace rigsight {

class Document;

/// What to look at, and with what.
struct Search {
    Observations observations;
    Detectors detectors;
};

/// Markers are sought in any case, unless the recipe asks only for boxes. These throw Failure.
Search searchIn(const Document& document, const Recipe& recipe, const std::vector<std::string>& cameras,
                const Staging& staging);
/// It decides whether the replay decodes and seeks heat. `draws` is for a caller that wants the pictures.
Search searchIn(const PlayedStreams& streams, const Recipe& recipe, Replay replay, bool draws);
/// The whole search as tallies and scores.
std::vector<TextTable> summaryOf(const Search& search);

} // namespace rigsight
