use std::path::PathBuf;

use mton_packer::Build;
use mton_tests::Project;
use pack_runtime::save::{
    Entity, Game, LevelMap, LevelWorlds, Populated, Progress, Save, World, build_world,
};
use pack_runtime::{Pack, Stack};

pub const GAME: Game = Game::new("golden-mods", 1);

#[derive(Save, Clone, Default)]
#[save(all)]
pub struct Profile {
    pub progress: Progress,
    pub worlds: LevelWorlds,
    pub visits: LevelMap<u32>,
}

#[derive(Save, Default)]
pub struct Thing {
    kind: String,
    #[save]
    pub opened: u32,
}

impl Entity for Thing {
    fn kind(&self) -> &str {
        &self.kind
    }
}

impl Profile {
    pub fn reload(&mut self) {
        *self = GAME.from_bytes(&GAME.to_bytes(self).unwrap()).unwrap();
    }

    pub fn enter<'a>(&self, stage: &impl Populated<'a>) -> World<Thing> {
        let fresh =
            build_world(stage, |placed| Some(Thing { kind: placed.kind().into(), opened: 0 })).unwrap();
        self.worlds.restore(GAME, stage, fresh, &mut ()).unwrap().0
    }

    /// How each of its entities stands, in order.
    pub fn opened<'a>(&self, stage: &impl Populated<'a>) -> Vec<u32> {
        self.enter(stage).iter().map(|(_, thing)| thing.opened).collect()
    }

    /// Visits it, sets these entities, and saves.
    pub fn open<'a>(&mut self, stage: &impl Populated<'a>, changes: &[(usize, u32)]) {
        let mut world = self.enter(stage);
        changes.iter().for_each(|&(at, value)| world.iter_mut().nth(at).unwrap().1.opened = value);
        self.worlds.capture(GAME, stage, &mut world).unwrap();
        self.reload();
    }
}

/// A pack's file, for as long as this lasts.
pub struct Built {
    pub project: Project,
    pub path: PathBuf,
}

/// Builds `FILE.mton` from pairs of a name and a text.
pub fn build(file: &str, sources: &[(&str, &str)], over: Option<&Built>) -> Built {
    let project = sources.iter().fold(Project::default(), |project, (name, text)| project.and(name, text));
    let path = project.path(&format!("{file}.mton"));
    let build = Build::new(project.path("src")).jobs(1);
    over.iter().fold(build, |build, game| build.mount(&game.path)).write(&path).unwrap();
    Built { project, path }
}

impl Built {
    pub fn pack(&self) -> Pack {
        Pack::read(&self.path).unwrap()
    }
}

pub fn stack(packs: &[&Built]) -> Stack {
    let mut stack = Stack::from(packs[0].pack());
    packs[1..].iter().for_each(|built| stack.mount(&built.path).unwrap());
    stack
}

/// A map of chests, each with an id and an x.
pub fn map(chests: &[(u32, u32)], properties: &[(&str, &str)]) -> String {
    let objects = chests.iter().map(|(id, x)| format!(r#"<object id="{id}" type="chest" x="{x}" y="0"/>"#));
    let properties =
        properties.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!(
        r#"<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
           <properties>{}</properties><objectgroup name="things">{}</objectgroup></map>"#,
        properties.collect::<String>(),
        objects.collect::<String>()
    )
}

/// A level that differs from every other of another length.
pub fn level(id: &str, was: Option<&str>, length: usize) -> String {
    let was = was.map(|id| format!("was: {id}\n")).unwrap_or_default();
    format!("[level {id}]\n{was}grid:\n1{}G\n", ".".repeat(length))
}
