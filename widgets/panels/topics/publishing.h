#pragma once

#include "core/live/topics/traffic.h"
#include "core/ros/dds/network_options.h"

#include <QFuture>
#include <QTimer>

#include <memory>

class QAction;
class QMenu;

namespace rigsight {

class BagPublisher;
class LivePublisher;
class Workspace;

/// The switch that publishes the workspace, or a bag, as ROS 2 topics. It is off at every start.
class Publishing : public QObject {
    Q_OBJECT
public:
    /// The switch goes into `menu`.
    Publishing(Workspace& workspace, QMenu& menu);
    ~Publishing() override;

    QAction* toggle() const { return toggle_; }
    bool isOn() const { return publisher_ || player_; }
    /// In place of the workspace, again and again until the switch is turned off.
    void publishBag(const QString& path);
    /// The one that is being published; empty for none.
    const QString& bag() const { return bag_; }
    /// Empty for this machine only.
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
    std::string interface_; ///< As chosen. The environment may keep it closed.
    NetworkOptions network_;
    QString bag_;
    std::unique_ptr<LivePublisher> publisher_;
    std::unique_ptr<BagPublisher> player_;
    QFuture<void> stopping_;
    QTimer pulse_;
};

} // namespace rigsight
