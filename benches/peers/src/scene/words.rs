//! The words on the cards of the [`Grid`](super::Grid).

/// No word is wider than this in Noto Sans, in ems.
pub const WIDEST: f32 = 3.0;

/// The word that a card starts with. That of the next card is never the same.
pub fn word(card: usize) -> &'static str {
    WORDS[card % WORDS.len()]
}

/// All differ. About one in seven has a letter outside ASCII.
#[rustfmt::skip]
pub const WORDS: &[&str] = &[
    "loaf", "inlet", "søt", "feast", "kayak", "wheel", "avó", "rosé", "août", "quilt", "boot",
    "fruit", "forêt", "grain", "piano", "trout", "hall", "veil", "fig", "hôtel", "page", "Bär",
    "lace", "bank", "delta", "field", "wren", "Käse", "March", "ivy", "bike", "wall", "axe", "swan",
    "earth", "clock", "tent", "barn", "thorn", "whale", "caffè", "jelly", "cabin", "voice", "Łódź",
    "Tür", "slate", "cup", "lilac", "glove", "élan", "joy", "otter", "wing", "quail", "quiz", "süß",
    "bowl", "silk", "moth", "draft", "juice", "cargo", "duck", "blue", "cliff", "honey", "echo",
    "west", "lunch", "gift", "river", "dune", "dove", "déjà", "hill", "egg", "south", "north",
    "glass", "jade", "ink", "fish", "yard", "limón", "pier", "reed", "king", "night", "dock",
    "flag", "town", "shell", "elbow", "jar", "rice", "tile", "quay", "watch", "vine", "árbol",
    "green", "café", "torch", "storm", "badge", "sjö", "ant", "ocean", "shade", "naïve", "berry",
    "melon", "path", "coat", "heron", "pão", "fête", "façon", "vase", "wheat", "dance", "clé",
    "stone", "Paris", "lark", "song", "soap", "leaf", "plant", "tulip", "black", "heart", "ivory",
    "linen", "día", "deer", "spice", "Fuß", "wool", "pilot", "nest", "pond", "farm", "bay", "goat",
    "card", "onion", "ice", "grün", "basil", "reef", "île", "elm", "maçã", "pâté", "quiet", "toast",
    "zebra", "wave", "été", "paper", "horse", "Noël", "bird", "oven", "hotel", "finch", "radio",
    "mill", "peach", "aunt", "attic", "dog", "April", "chalk", "čaj", "dice", "viola", "côte",
    "rope", "tide", "über", "idea", "lake", "oak", "alert", "kiln", "harp", "kuş", "sage", "gull",
    "sky", "July", "city", "hedge", "five", "lamp", "grape", "tiger", "flour", "bread", "lotus",
    "angle", "book", "fern", "país", "clay", "air", "olive", "señor", "zero", "chair", "blå",
    "spoon", "corn", "beach", "sun", "città", "note", "più", "young", "fair", "door", "Köln",
    "bell", "gate", "gold", "drift", "lily", "tree", "dew", "año", "key", "daisy", "kite", "brook",
    "hat", "crab", "brass", "crêpe", "yacht", "desk", "wolf", "calm", "jewel", "nut", "río", "çay",
    "coral", "dawn", "rose", "mint", "again", "flute", "alley", "brick", "boat", "ash", "řeka",
    "cake", "edge", "east", "schön", "niño", "queen", "kiwi", "acorn", "light", "wood", "lion",
    "road", "opal", "year", "trail", "map", "ring", "bean", "paint", "film", "ship", "crane",
    "sheep", "moss", "after", "tower", "hazel", "thé", "lime", "sueño", "shelf", "oat", "école",
    "wind", "star", "ferry", "album", "fog", "sand", "dusk", "eagle", "wasp", "train", "jazz",
    "baker", "rain", "baño", "roof", "May", "yarn", "shore", "drum", "chess", "seed", "maïs",
    "brush", "milk", "sugar", "maple", "early", "orbit", "oasis", "globe", "ridge", "atlas",
    "union", "noon", "scarf", "sail", "twig", "house", "jam", "fable", "sea", "piña", "salt",
    "knot", "coast", "iron", "world", "elk", "cat", "yew", "tea", "Oslo", "menú", "inch", "quick",
    "flask", "sauté", "fox", "lemon", "frost", "table", "ræv", "pear", "flint", "snow", "irmã",
    "owl", "fjord", "bébé", "moon", "agent", "steel", "zinc", "apron", "apple", "arrow", "June",
    "cedar", "urban", "fork", "früh", "hawk", "pine", "rêve", "actor", "water", "park", "net",
    "arch", "robin", "canal", "fire", "mist", "zone", "raven", "plum", "ruby", "cloud", "grass",
    "birch", "żaba", "Tokyo", "curve",
];
