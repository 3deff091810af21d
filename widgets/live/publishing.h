#pragma once

#include "core/run/live/network_options.h"
#include "core/run/live/traffic.h"

#include <QFuture>
#include <QTimer>
#include <memory>

class QAction;
class QMenu;

namespace rigsight {

class LivePublisher;
class Workspace;

/// The switch that publishes the workspace as ROS 2 topics. It is off at every start.
class Publishing : public QObject {
    Q_OBJECT
public:
    /// The switch goes into `menu`.
    Publishing(Workspace& workspace, QMenu& menu);
    ~Publishing() override;

    QAction* toggle() const { return toggle_; }
    bool isOn() const { return publisher_ != nullptr; }
    /// Empty for loopback.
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
    void listen();

    Workspace& workspace_;
    QWidget* window_;
    QAction* toggle_;
    NetworkOptions network_;
    std::unique_ptr<LivePublisher> publisher_;
    QFuture<void> stopping_;
    QTimer pulse_;
};

} // namespace rigsight
