#include "core/live/topics/traffic.h"

#include "core/base/text.h"

namespace rigsight {

TextTable tableOf(const std::vector<TopicTraffic>& topics) {
    TextTable table{"", {"Topic", "Type", "Rate", "Bandwidth", "Peers"}};
    for (const TopicTraffic& each : topics) {
        const bool megabytes = each.bytesPerSecond >= 1e6;
        const double idle = each.rate > 0 ? 0 : NAN;
        table.rows.push_back(
            {each.topic, replaceAll(each.type, "/", "/msg/"), cellOf(each.rate + idle, 1, " Hz"),
             cellOf(each.bytesPerSecond / (megabytes ? 1e6 : 1e3) + idle, 1, megabytes ? " MB/s" : " kB/s"),
             counted(each.peers, each.incoming ? "publisher" : "subscriber")});
    }
    return table;
}

} // namespace rigsight
