#pragma once

// All the verbs. Each is defined in its own file in verbs/, and listed in main.cpp.

#include "app/command_line.h"

namespace rigsight {

ExitStatus windowVerb(const CommandLine& line); ///< Runs when no verb is named.
ExitStatus infoVerb(const CommandLine& line);
ExitStatus expandVerb(const CommandLine& line);
ExitStatus setVerb(const CommandLine& line);
ExitStatus addVerb(const CommandLine& line);
ExitStatus presetsVerb(const CommandLine& line);
ExitStatus removeVerb(const CommandLine& line);
ExitStatus renameVerb(const CommandLine& line);
ExitStatus duplicateVerb(const CommandLine& line);
ExitStatus labelVerb(const CommandLine& line);
ExitStatus heatVerb(const CommandLine& line);
ExitStatus moveVerb(const CommandLine& line);
ExitStatus keyframeVerb(const CommandLine& line);
ExitStatus routeVerb(const CommandLine& line);
ExitStatus mountVerb(const CommandLine& line);
ExitStatus fetchVerb(const CommandLine& line);
ExitStatus renderVerb(const CommandLine& line);
ExitStatus checkVerb(const CommandLine& line);
ExitStatus migrateVerb(const CommandLine& line);
ExitStatus exportVerb(const CommandLine& line);
ExitStatus recordVerb(const CommandLine& line);
ExitStatus newVerb(const CommandLine& line);
ExitStatus mergeVerb(const CommandLine& line);
ExitStatus playVerb(const CommandLine& line);
ExitStatus markerVerb(const CommandLine& line);
ExitStatus detectVerb(const CommandLine& line);
ExitStatus calibrateVerb(const CommandLine& line);
ExitStatus fitVerb(const CommandLine& line);
ExitStatus compareVerb(const CommandLine& line);
ExitStatus coverageVerb(const CommandLine& line);
ExitStatus roadVerb(const CommandLine& line);
ExitStatus publishVerb(const CommandLine& line);
ExitStatus benchVerb(const CommandLine& line);

} // namespace rigsight
