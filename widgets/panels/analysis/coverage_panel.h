#pragma once

#include <QWidget>

#include <map>
#include <memory>

class QComboBox;
class QLabel;
class QLineEdit;
class QMenu;

namespace rigsight {

struct CoverageRequest;
struct CoverageStudy;
class LatestJob;
class ResultsView;
class SheetView;
class Workspace;

/// What the sensors see and miss, studied off the UI thread while the panel is on show.
class CoveragePanel : public QWidget {
public:
    explicit CoveragePanel(Workspace& workspace);

    void setSeen(bool seen);

private:
    QWidget* newSettings();
    void listChoices();
    /// Throws Failure.
    CoverageRequest request() const;
    void study();
    void showMap();
    void saveReport();

    Workspace& workspace_;
    QComboBox* sensor_;
    QComboBox* sweep_;
    QComboBox* shown_;
    QMenu* candidates_ = nullptr;
    std::map<std::string, QLineEdit*> boxes_;
    SheetView* map_;
    QLabel* legend_;
    ResultsView* results_;
    QAction* save_ = nullptr;
    LatestJob* job_;
    std::shared_ptr<const CoverageStudy> study_;
    bool seen_ = false;
};

} // namespace rigsight
