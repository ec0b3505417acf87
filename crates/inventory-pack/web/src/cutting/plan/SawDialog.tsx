/** The cuts one at a time, in type that can be read from the saw. The place is kept with the job. */
import "./SawDialog.css";

import { ArrowLeft, ArrowRight, CircleCheckBig, Download } from "lucide-preact";
import type { AreaView, CutView, LayoutView } from "inventory-pack";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { Callout } from "../../ui/Callout";
import { Dialog } from "../../ui/Dialog";
import { useSize } from "../../ui/hooks";
import { capitalised, messageOf, withTimes } from "../../ui/words";
import { keepCutsDone, progressOf } from "../job/store";
import type { JobPlan } from "../planner/planner";
import { requestOf } from "../planner/request";
import { workshop } from "../planner/workshop";
import { CutOverlay } from "./CutOverlay";
import { downloadPlan } from "./exports";
import { fittedWidth, SheetDrawing } from "./SheetDrawing";
import { layoutsOf, type Parts, partsOf } from "./sheets";

/** One cut, and its sheet's. */
interface Step {
  title: string;
  layout: LayoutView;
  cuts: CutView[];
  /** Its place among those. */
  place: number;
}

interface Props {
  plan: JobPlan;
  onClose: () => void;
}

export function SawDialog({ plan, onClose }: Props): JSX.Element {
  const [cuts, setCuts] = useState<CutView[][] | string>();
  const [done, setDone] = useState(progressOf(plan.job).cutsDone ?? 0);
  useEffect(() => {
    workshop()
      .cuts(requestOf(plan.job), plan.saved)
      .then(setCuts, (error: unknown) => setCuts(messageOf(error)));
  }, [plan]);
  useWakeLock();
  const parts = useMemo(() => partsOf(plan.view), [plan]);
  const steps = useMemo(
    () =>
      layoutsOf(plan.view).flatMap((sheet, index): Step[] => {
        const ofLayout = (Array.isArray(cuts) && cuts[index]) || [];
        return ofLayout.map((_, place) => ({ ...sheet, cuts: ofLayout, place }));
      }),
    [plan, cuts],
  );
  const step = steps[done];

  function goTo(wanted: number): void {
    if (steps.length === 0) return;
    const bounded = Math.max(0, Math.min(wanted, steps.length));
    setDone(bounded);
    keepCutsDone(bounded);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[event.key];
    if (by && !(event.target instanceof HTMLSelectElement)) goTo(done + by);
  }

  const sheetChoice = step && (
    <select
      class="input"
      aria-label="Sheet"
      value={done - step.place}
      onChange={(event) => goTo(Number(event.currentTarget.value))}
    >
      {steps.map(
        ({ place, title }, index) =>
          place === 0 && (
            <option key={index} value={index}>
              {title}
            </option>
          ),
      )}
    </select>
  );
  return (
    <Dialog
      title="At the saw"
      class="full saw"
      tools={sheetChoice}
      onClose={onClose}
      onKeyDown={onKeyDown}
    >
      <progress aria-label="Cuts made" max={steps.length || 1} value={done} />
      {step ? (
        <Cut step={step} parts={parts} />
      ) : (
        <div class="empty">
          {cuts === undefined && <span class="spinner" />}
          {typeof cuts === "string" && <Callout tone="error" title={cuts} />}
          {Array.isArray(cuts) && (
            <>
              <CircleCheckBig />
              <h3 class="headline">All cut</h3>
              <p class="muted">The updated stock has your offcuts, ready for the next job.</p>
              <button type="button" class="button" onClick={() => void downloadPlan("stock")}>
                <Download />
                Download the stock
              </button>
              <button type="button" class="button quiet" onClick={() => goTo(0)}>
                Start again
              </button>
            </>
          )}
        </div>
      )}
      <footer>
        <button
          type="button"
          class="button"
          aria-disabled={done === 0}
          onClick={() => goTo(done - 1)}
        >
          <ArrowLeft />
          Back
        </button>
        <button
          type="button"
          class="button primary"
          autofocus
          onClick={step || !cuts ? () => goTo(done + 1) : onClose}
        >
          {cuts ? nextLabel(step, steps[done + 1]) : "Next cut"}
          <ArrowRight />
        </button>
      </footer>
    </Dialog>
  );
}

function nextLabel(step?: Step, next?: Step): string {
  if (!step) return "To the plan";
  if (!next) return "Finish";
  return next.place > 0 ? "Next cut" : next.layout.is_bar ? "Next bar" : "Next sheet";
}

function Cut({
  step: { layout, cuts, place },
  parts,
}: {
  step: Step;
  parts: Parts;
}): JSX.Element | null {
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frame);
  const cut = cuts[place];
  if (!cut) return null;
  const isRip = cut.edge === "top" || cut.edge === "bottom";
  const freed: AreaView[] = cuts.slice(0, place).flatMap(({ frees }) => frees);
  return (
    <div class="cut">
      <div ref={frame} class={`cut-drawing ${layout.is_bar ? "bar" : ""}`}>
        <SheetDrawing
          layout={layout}
          parts={parts}
          width={fittedWidth(layout, width, height)}
          overlay={(scaled) => (
            <CutOverlay cut={cut} whole={layout.whole} freed={freed} scaled={scaled} />
          )}
        />
      </div>
      <div class="cut-words" aria-live="polite" aria-atomic="true">
        <p class="row">
          <b>{`Cut ${cut.number} · ${isRip ? "Rip" : "Cross cut"}`}</b>
          <span class="muted pushed">{`Step ${place + 1} of ${cuts.length}`}</span>
        </p>
        <p class="fence">
          <span class="muted">{layout.is_bar ? "Set the stop to" : "Set the fence to"}</span>
          <strong>{cut.fence}</strong>
        </p>
        <dl>
          <dt>Take</dt>
          <dd>
            {capitalised(cut.take)}, {withTimes(cut.size)}
            <small class="muted">
              {layout.is_bar
                ? `Its ${cut.edge} end against the stop`
                : `Its ${cut.edge} edge against the fence`}
            </small>
          </dd>
          <dt>Gives</dt>
          <dd>{capitalised(withTimes(cut.gives))}</dd>
          <dt>Leaves</dt>
          <dd>{capitalised(withTimes(cut.leaves))}</dd>
        </dl>
        {layout.count > 1 && (
          <p class="badge large warning">Make this cut on each of the {layout.count}</p>
        )}
      </div>
    </div>
  );
}

/** Keeps a phone's screen on, where the browser allows that. */
function useWakeLock(): void {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const ask = () => {
      if ("wakeLock" in navigator) lock = navigator.wakeLock.request().catch(() => undefined);
    };
    ask();
    document.addEventListener("visibilitychange", ask);
    return () => {
      document.removeEventListener("visibilitychange", ask);
      void lock?.then((held) => held?.release());
    };
  }, []);
}
