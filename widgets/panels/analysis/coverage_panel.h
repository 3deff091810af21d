#pragma once

// The Coverage panel, which shows what the sensors can see and where they are blind.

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
class ScaledImageView;
class Workspace;

/// Computes the coverage study off the UI thread, and only while the panel is visible.
class CoveragePanel : public QWidget {
public:
    explicit CoveragePanel(Workspace& workspace);

    void setDockVisible(bool seen);

private:
    QWidget* newSettings();
    void listChoices();
    /// Builds the request from the panel's fields. Throws Failure if a length is invalid.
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
    ScaledImageView* map_;
    QLabel* legend_;
    ResultsView* results_;
    QAction* save_ = nullptr;
    LatestJob* job_;
    std::shared_ptr<const CoverageStudy> study_;
    bool seen_ = false;
};

} // namespace rigsight
