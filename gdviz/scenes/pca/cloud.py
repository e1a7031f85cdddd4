"""Three variables fall onto the best plane, and the camera turns to face it."""

from gdviz.panels.pca.aside import with_aside
from gdviz.panels.pca.space import edge_on, space
from gdviz.panels.pca.subject import Subject
from gdviz.render.timeline import Beat
from gdviz.scenes.pca.common import after, speaker, told
from gdviz.scenes.story import Readout, Story
from gdviz.studies.pca.study import PcaStudy
from gdviz.style.look import Look


def story(study: PcaStudy, look: Look) -> Story:
    subject = Subject(study.subset(3), look)
    say, pca, (x, y, z) = speaker(subject), subject.pca, subject.names
    kept, lost = subject.share(pca.cumulative[1]), subject.share(pca.proportion[2])
    is_tied = pca.eigenvalues[1] - pca.eigenvalues[2] <= 1e-9 * pca.eigenvalues[1]
    beats = [
        Beat("start", 0, say("start", x=x, y=y, z=z), rest=1.4),
        Beat("orbit", 3.6, rest=0.2, key=True),
        Beat("plane", 2.4, say("tied" if is_tied else "plane"), rest=1.6, key=True),
        Beat("fall", 2.2, say("fall" if subject.rank > 2 else "flat", share=lost), rest=1.4, key=True),
        Beat("face", 4, say("face", share=kept)),
    ]
    readouts = [
        Readout(say("kept"), after("plane", kept), look.theme.model),
        Readout(say("lost"), after("plane", lost), look.theme.optimum),
    ]
    return told(subject, study, with_aside(space(subject), edge_on(subject), 0.52), beats, readouts)
