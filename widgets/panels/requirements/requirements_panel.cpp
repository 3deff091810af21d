#include "widgets/panels/requirements/requirements_panel.h"

#include "core/analysis/requirements/result_report.h"
#include "core/edits/project/requirement_edits.h"
#include "core/model/world.h"
#include "widgets/common/prompts.h"
#include "widgets/common/theme.h"
#include "widgets/panels/requirements/mount_finder_form.h"
#include "widgets/panels/requirements/requirement_form.h"
#include "widgets/panels/scene/coverage_overlay.h"
#include "widgets/session/workspace.h"
#include <QPainter>
#include <QScrollArea>
#include <QStyle>
#include <QSvgRenderer>
#include <QTabWidget>

namespace rigsight {

/// Draws a verdict's map as large as it fits.
class ResultMapView : public QWidget {
public:
    void show(std::shared_ptr<const CoverageResult> verdict) {
        verdict_ = std::move(verdict);
        repaint_.start();
    }
    QSize sizeHint() const override { return {280, 280}; }
    QSize minimumSizeHint() const override { return {160, 160}; }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        const int side = std::min(width(), height());
        if (verdict_)
            QSvgRenderer(
                QByteArray::fromStdString(mapSvgOf(*verdict_, theme::colours().text.name().toStdString())))
                .render(&painter, QRectF((width() - side) / 2.0, 0, side, side));
    }

private:
    std::shared_ptr<const CoverageResult> verdict_;
    Delay repaint_{150, [this] { update(); }}; ///< A map is too slow to draw at each step of a drag.
};

RequirementsPanel::RequirementsPanel(Workspace& workspace, CoverageOverlay* overlay)
    : workspace_(workspace),
      overlay_(overlay),
      map_(withName("verdict map", new ResultMapView)),
      form_(new RequirementForm([this](const Requirement& changed) {
          editOrShowError(window(), workspace_,
                          [changed, index = chooser_->currentIndex()](const Document& document, EditConsent) {
                              return setRequirement(document, index, changed);
                          });
          form_->show(requirement(), workspace_.world());
      })),
      finder_(new MountFinderForm(workspace, overlay, [this] { return requirement(); })),
      surveyor_([this](const Diagnostic& problem) {
          verdict_ = nullptr;
          showVerdict();
          summary_->setText(sentenceFrom(problem.message));
      }),
      follower_([this](const Diagnostic&) { isFollowing_ = false; }) {
    QToolBar* bar = newPanelBar();
    chooser_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    chooser_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    bar->addWidget(chooser_);
    addCommand(bar, {"add requirement", "Add a requirement", {}, "", "add"}, [this] { addRequirement(); });
    remove_ = addCommand(bar, {"remove requirement", "Remove the requirement", {}, "", "delete"}, [this] {
        editOrShowError(window(), workspace_,
                        [index = chooser_->currentIndex()](const Document& document, EditConsent) {
                            return removeRequirement(document, index);
                        });
    });
    pinned_ = addToggle(
        bar, {"pin coverage", "Keep it in the 3D view", {}, "Also while another panel is in front", "pin"},
        [](bool) {});
    addCommand(bar,
               {"save review",
                "Save report…",
                {},
                "One HTML page for a design review, with any layouts that were found",
                "save"},
               [this] { saveReport(); });
    qobject_cast<QToolButton*>(bar->widgetForAction(bar->actions().back()))
        ->setToolButtonStyle(Qt::ToolButtonTextOnly);
    bar->actions().back()->setIconText("Report");

    auto* tabs = withName("requirement tabs", new QTabWidget);
    for (const auto& [title, content] :
         {std::pair<QString, QWidget*>{"What to detect", form_}, {"Find mounts", finder_}}) {
        auto* page = new QWidget;
        stackIn(page, {content}, 0, {8, 6, 8, 6})->addStretch();
        tabs->addTab(showIn(new QScrollArea, page), title);
    }
    tabs->setDocumentMode(true);
    tabs->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    legend_->setTextFormat(Qt::RichText);
    summary_->setMinimumHeight(fontMetrics().lineSpacing() * 2);
    auto* result = new QWidget;
    stackIn(result, {summary_, map_, legend_}, 2, {8, 4, 8, 0})->setStretch(1, 1);
    QVBoxLayout* column = stackIn(this, {bar, result, tabs});
    column->setStretch(1, 11);
    column->setStretch(2, 9);

    connect(chooser_, &QComboBox::activated, this, &RequirementsPanel::refresh);
    connect(&workspace, &Workspace::changed, this, &RequirementsPanel::refresh);
    connect(&workspace.live(), &LiveView::moved, this, &RequirementsPanel::survey);
    connect(&workspace.live(), &LiveView::trialChanged, this, &RequirementsPanel::followTrial);
    connect(finder_, &MountFinderForm::chosenChanged, this, &RequirementsPanel::showVerdict);
}

void RequirementsPanel::setDockVisible(bool seen) {
    if (std::exchange(seen_, seen) == seen)
        return;
    finder_->stopPainting();
    if (seen && !trials_)
        refresh();
    showVerdict();
}

Requirement RequirementsPanel::requirement() const {
    const World& world = workspace_.world();
    const std::vector<Requirement> all = requirementsOf(world);
    if (const int index = chooser_->currentIndex(); index >= 0 && index < std::ssize(all))
        return all[index];
    return {.region = world.standaloneModel() == none && world.sensors.empty() ? Requirement::Region::Area
                                                                               : Requirement::Region::Around};
}

void RequirementsPanel::refresh() {
    finder_->clear();
    const std::vector<Requirement> all = requirementsOf(workspace_.world());
    const int chosen = chooser_->currentIndex();
    chooser_->clear();
    for (const Requirement& each : all)
        chooser_->addItem(each.name.empty() ? QString("Requirement %1").arg(chooser_->count() + 1)
                                            : qt(each.name));
    if (all.empty())
        chooser_->addItem("Unsaved example");
    chooser_->setCurrentIndex(std::clamp(chosen, 0, chooser_->count() - 1));
    remove_->setEnabled(!all.empty());
    if (seen_)
        form_->show(requirement(), workspace_.world());
    survey();
}

void RequirementsPanel::survey() {
    surveyor_.cancel();
    follower_.cancel();
    trials_ = nullptr;
    isFollowing_ = false;
    if (!(seen_ || pinned_->isChecked()) || !workspace_.document())
        return;
    surveyor_.request(30, [this, world = workspace_.document()->snapshot().world,
                           assets = workspace_.document()->assets(), wanted = requirement(),
                           overrides = workspace_.live().baseOverrides()] {
        const auto trials =
            std::make_shared<const DraggedCoverage>(Survey(*world, assets, wanted, overrides));
        return [this, trials, verdict = std::make_shared<const CoverageResult>(trials->resultWith({}))] {
            trials_ = trials;
            verdict_ = verdict;
            showVerdict();
        };
    });
}

/// Judges one trial at a time, and then the latest, so that a steady drag never starves the result.
void RequirementsPanel::followTrial() {
    wantsAnother_ = isFollowing_;
    if (isFollowing_ || !trials_ || !(seen_ || pinned_->isChecked()))
        return;
    isFollowing_ = true;
    follower_.request(0, [this, trials = trials_, trial = workspace_.live().shown()] {
        return [this, verdict = std::make_shared<const CoverageResult>(trials->resultWith(trial))] {
            isFollowing_ = false;
            verdict_ = verdict;
            showVerdict();
            if (wantsAnother_)
                followTrial();
        };
    });
}

void RequirementsPanel::showVerdict() {
    const MountLayout* planned = finder_->chosen();
    const auto shown = planned ? std::make_shared<const CoverageResult>(planned->verdict) : verdict_;
    if (const bool isPainted = seen_ || pinned_->isChecked(); overlay_ && (isPainted || overlay_->verdict()))
        overlay_->show(isPainted ? shown : nullptr,
                       isPainted && planned ? planned->devices : std::vector<MountLayout::Device>());
    map_->show(shown);
    const QString summary = shown ? qt(summaryOf(*shown)) : "";
    summary_->setText(planned ? "This layout " + summary.left(1).toLower() + summary.mid(1) : summary);
    summary_->setToolTip(shown ? tooltipOf(shown->requirement.text()) : "");
    summary_->setProperty("role", shown && shown->passes() ? "" : "error");
    summary_->style()->polish(summary_);
    QStringList keys;
    for (const auto& [colour, meaning] :
         shown ? legendOf(*shown) : std::vector<std::pair<Rgb8, std::string>>())
        keys << QString("<font color='%1'>■</font>&nbsp;%2")
                    .arg(qt(cssColourOf(colour)), qt(meaning).replace(" ", "&nbsp;"));
    legend_->setText(keys.join(" "));
}

void RequirementsPanel::addRequirement() {
    Requirement added = requirement();
    added.name.clear();
    editOrShowError(window(), workspace_, [added](const Document& document, EditConsent) {
        return setRequirement(document, SIZE_MAX, added);
    });
    chooser_->setCurrentIndex(chooser_->count() - 1);
    refresh();
}

void RequirementsPanel::saveReport() {
    const Document document = *workspace_.document();
    const std::vector<MountLayout> layouts = finder_->layouts();
    std::vector<Requirement> requirements = requirementsOf(document.world());
    if (requirements.empty() || !layouts.empty())
        requirements = {requirement()};
    const QString file = chooseFileToWrite(
        window(), "Save the report", qt(document.file().stem().string()) + "_review.html", "HTML (*.html)");
    const auto save = [&, overrides = workspace_.live().baseOverrides()] {
        writeFile(file.toStdString(),
                  htmlPageOf("Coverage of " + document.file().filename().string(),
                             designReviewOf(layoutsForReview(document, layouts), requirements, overrides)));
    };
    if (!file.isEmpty() && runOrShowError(window(), "Writing the report", save))
        Q_EMIT workspace_.statusMessage("Wrote " + file + ".");
}

} // namespace rigsight
