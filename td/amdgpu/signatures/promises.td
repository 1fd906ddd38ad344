// The inputs on which a program must make all lanes agree, so that any one lane speaks for them.

class IntrinsicPromise<list<string> names, list<int> inputs>
    : Promise<!foreach(name, names, !cast<Intrinsic>("int_amdgcn_"#name)), inputs>;

// Control flow arrives structurised: what is left is uniform, and a mask belongs to the wave.
def : Promise<[G_BRCOND, G_STACKRESTORE], [0]>;
def : IntrinsicPromise<["end_cf", "init_exec_from_input", "inverse_ballot"], [0]>;
def : IntrinsicPromise<["if_break"], [1]>;

// Which lanes to read or write, and the one value that is written.
def : IntrinsicPromise<["readlane"], [1]>;
def : IntrinsicPromise<["writelane"], [0, 1]>;
def : IntrinsicPromise<["permlane16", "permlanex16"], [2, 3]>;

// What only the scalar unit does.
def : IntrinsicPromise<["s_bitreplicate", "s_quadmask", "s_wqm", "s_setreg", "s_sendmsg",
                        "s_sendmsghalt", "s_sleep_var", "s_ttracedata", "s_barrier_join",
                        "s_get_barrier_state", "s_get_named_barrier_state"], [0]>;
def : IntrinsicPromise<["s_barrier_init", "s_barrier_signal_var", "s_prefetch_data"], [0, 1]>;
def : Promise<[G_AMDGPU_S_BUFFER_PREFETCH], [0, 1]>;

// What goes to M0.
def : IntrinsicPromise<["ds_append", "ds_consume", "ds_ordered_add", "ds_ordered_swap",
                        "ds_gws_sema_v", "ds_gws_sema_p", "ds_gws_sema_release_all", "interp_mov",
                        "lds_param_load", "lds_direct_load"], [0]>;
def : IntrinsicPromise<["ds_gws_init", "ds_gws_barrier", "ds_gws_sema_br", "global_load_lds",
                        "load_to_lds", "interp_p1", "interp_p1_f16"], [1]>;
def : Promise<!foreach(form, BufferForms, InForm<form, "buffer_load_lds">.Op), [1]>;
def : IntrinsicPromise<["interp_p2", "interp_p2_f16"], [2]>;
def : IntrinsicPromise<["exp_row"], [4]>;
