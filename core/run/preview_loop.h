#pragma once

#include "core/sensors/false_colour.h"
#include "core/world/placement.h"

#include <condition_variable>
#include <functional>
#include <thread>

namespace rigsight {

class Assets;
class Scene;

/// One reading, ready to draw.
struct PreviewPane {
    std::string name;
    Picture picture;
    ImageReading image; ///< The values behind the picture.
    std::vector<Box> boxes;
};

struct Preview {
    std::string sensorId;
    std::vector<PreviewPane> panes;
    std::string failure; ///< Why there are no panes, if something went wrong.
};

/// Renders previews on its own thread, always of the newest request.
class PreviewLoop {
public:
    struct Request {
        std::shared_ptr<const World> world;
        std::shared_ptr<const Assets> assets;
        Overrides overrides;
        /// Rendered first, and even when newer requests keep coming.
        std::string urgentSensorId;
    };

    /// Both are called on the loop's thread.
    struct Listener {
        std::function<void(std::shared_ptr<const Scene>)> onScene;
        std::function<void(Preview)> onPreview;
    };

    explicit PreviewLoop(Listener listener);

    /// Returns at once. A request that has not been started is replaced.
    void request(Request request);

private:
    void run(const std::stop_token& stop);
    void render(const Request& request, const std::stop_token& stop);
    bool superseded();

    Listener listener_;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::optional<Request> pending_;
    std::jthread thread_; ///< Last, so that it stops before the rest goes.
};

} // namespace rigsight
