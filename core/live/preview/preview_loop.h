#pragma once

#include "core/base/threads/parallel.h"
#include "core/live/preview/preview.h"
#include "core/model/placement.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace rigsight {

class Assets;
class Scene;
struct Target;

struct PreviewOptions {
    const Target* as = nullptr; ///< The release of Gazebo to imitate.
    std::string palette;
    bool clouds = false;
};

/// Renders previews on its own thread, always of the newest request.
class PreviewLoop {
public:
    /// Which sensors get a coarse image before the real one.
    enum class Haste { None, Urgent, All };

    struct Request {
        std::shared_ptr<const World> world;
        std::shared_ptr<const Assets> assets;
        Overrides overrides;
        /// Its first image comes first, and even when newer requests keep coming.
        std::string urgentSensorId;
        PreviewOptions options;
        Haste haste = Haste::Urgent;
        size_t number = 0;
    };

    /// All are called on the loop's thread.
    struct Listener {
        std::function<void(std::shared_ptr<const Scene>)> onScene;
        std::function<void(Preview)> onPreview;
        /// Every sensor of the request with that number is done.
        std::function<void(size_t)> onIdle;
    };

    explicit PreviewLoop(Listener listener);
    ~PreviewLoop();

    /// Returns at once. An earlier request is dropped, and its rendering stopped.
    void request(Request request);

private:
    void run(const std::stop_token& stop);
    void render(const Request& request);

    Listener listener_;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::optional<Request> pending_;
    Job job_;             ///< Cancelled by a newer request.
    std::jthread thread_; ///< Last, so that it stops before the rest goes.
};

} // namespace rigsight
