#include "widgets/panels/topics/topics_panel.h"

#include "widgets/common/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QHeaderView>

#include <utility>

namespace rigsight {

TopicsPanel::TopicsPanel(Publishing& publishing) : publishing_(publishing) {
    QComboBox* reach =
        newChoice("interface", "Who can subscribe and send commands", {{"This machine only", ""}});
    for (const std::string& name : networkInterfaces())
        reach->addItem("The network of " + qt(name), qt(name));
    connect(reach, &QComboBox::activated, this,
            [this, reach] { publishing_.setInterface(reach->currentData().toString().toStdString()); });
    QToolBar* bar = newPanelBar();
    bar->addAction(publishing.toggle());
    bar->addWidget(reach);
    bar->addWidget(note_);

    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    for (int column = 0; const std::string& head : tableOf(std::vector<TopicTraffic>()).heads)
        list_->headerItem()->setText(column++, qt(head));
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list_->header()->setMinimumSectionSize(fontMetrics().horizontalAdvance("000.0 MB/s") + 24);
    addCommand(list_, {"copy", "&Copy the name"}, [this] {
        if (const QTreeWidgetItem* row = list_->currentItem())
            QApplication::clipboard()->setText(row->text(0));
    });
    stackIn(this, {bar, list_});

    pulse_.setInterval(500);
    connect(&pulse_, &QTimer::timeout, this, &TopicsPanel::refresh);
    connect(&publishing, &Publishing::switched, this, [this](bool on) {
        on ? pulse_.start() : pulse_.stop();
        refresh();
    });
    refresh();
}

void TopicsPanel::refresh() {
    const QString what = publishing_.bag().isEmpty()
                             ? "A sensor is computed only while it has a subscriber."
                             : QFileInfo(publishing_.bag()).fileName() + " plays in a loop.";
    note_->setText(publishing_.isOn()
                       ? "In " + qt(publishing_.network().text()) + ". " + what
                       : "Off. Publish gives RViz and your own nodes every sensor as ROS 2 topics.");
    const std::vector<TopicTraffic> topics = publishing_.traffic();
    const TextTable table = tableOf(topics);
    while (std::cmp_greater(list_->topLevelItemCount(), topics.size()))
        delete list_->takeTopLevelItem(list_->topLevelItemCount() - 1);
    for (int row = 0; std::cmp_less(row, topics.size()); ++row) {
        QTreeWidgetItem* item =
            row < list_->topLevelItemCount() ? list_->topLevelItem(row) : new QTreeWidgetItem(list_);
        for (int column = 0; const std::string& cell : table.rows[row]) {
            item->setForeground(
                column, column == 0 || topics[row].peers > 0 ? QBrush() : QBrush(theme::colours().muted));
            item->setText(column++, qt(cell));
        }
    }
}

} // namespace rigsight
