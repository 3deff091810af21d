#pragma once

// Publishes ROS 2 topics from the window.

#include "core/live/topics/traffic.h"
#include "core/ros/dds/network_options.h"
#include "widgets/common/controls.h"
#include "widgets/session/workspace.h"

#include <QFuture>

#include <memory>

namespace rigsight {

class BagPublisher;
class LivePublisher;

/// Owns the toggle that publishes the workspace's sensors, or a bag, as ROS 2 topics. It always starts off.
class Publishing : public QObject {
    Q_OBJECT
public:
    /// Adds the publishing actions to `menu`.
    Publishing(Workspace& workspace, QMenu& menu);
    ~Publishing() override;

    QAction* toggle() const { return toggle_; }
    bool isOn() const { return publisher_ || player_; }
    /// Publishes a bag instead of the workspace, in a loop, until the toggle is turned off.
    void publishBag(const QString& path);
    /// Returns the path of the bag being published, or an empty string if there is none.
    const QString& bag() const { return bag_; }
    /// Sets the network interface to publish on. An empty name restricts topics to this machine.
    void setInterface(const std::string& name);
    const NetworkOptions& network() const { return network_; }
    std::vector<TopicTraffic> traffic() const;

Q_SIGNALS:
    void switched(bool on);

private:
    void start();
    void stop();
    void restart();
    void showDocument();
    void showTime();
    void remark(const Diagnostics& problems);
    void listen();

    Workspace& workspace_;
    QWidget* window_;
    QAction* toggle_;
    /// The user's choice. The environment may still restrict topics to this machine.
    std::string interface_;
    NetworkOptions network_;
    QString bag_;
    std::unique_ptr<LivePublisher> publisher_;
    std::unique_ptr<BagPublisher> player_;
    QFuture<void> stopping_;
    QTimer pulse_;
};

} // namespace rigsight
