; ModuleID = 'imaging.hip'
source_filename = "imaging.hip"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%struct.Event = type { double, double, i32, i32, i64 }
%struct.DenoiseStorage = type { i32, %union.anon }
%union.anon = type { [80 x [80 x i32]] }
%struct.DenoiseStorage.0 = type { i32, %union.anon.1 }
%union.anon.1 = type { [80 x [80 x float]] }
%struct.DenoiseStorage.2 = type { i32, %union.anon.3 }
%union.anon.3 = type { [80 x [80 x double]] }

$_Z4meanIiEvPKT_PS0_ = comdat any

$_Z8varianceIiEvPKT_PS0_ = comdat any

$_Z8integralIiEvPT_ = comdat any

$_Z16cumulative_shareIiEvPT_ = comdat any

$_Z4gainIiEvPT_S0_ = comdat any

$_Z5clampIiEvPT_S0_ = comdat any

$_Z9histogramIiLj256EEvPKT_Pjj = comdat any

$_Z9histogramIiLj4096EEvPKT_Pjj = comdat any

$_Z9transposeIiEvPKT_PS0_j = comdat any

$_Z8convolveIiEvPKT_PKdPS0_j = comdat any

$_Z7denoiseIiEvPKT_PS0_jS0_ = comdat any

$_Z4meanIfEvPKT_PS0_ = comdat any

$_Z8varianceIfEvPKT_PS0_ = comdat any

$_Z8integralIfEvPT_ = comdat any

$_Z16cumulative_shareIfEvPT_ = comdat any

$_Z4gainIfEvPT_S0_ = comdat any

$_Z5clampIfEvPT_S0_ = comdat any

$_Z9histogramIfLj256EEvPKT_Pjj = comdat any

$_Z9histogramIfLj4096EEvPKT_Pjj = comdat any

$_Z9transposeIfEvPKT_PS0_j = comdat any

$_Z8convolveIfEvPKT_PKdPS0_j = comdat any

$_Z7denoiseIfEvPKT_PS0_jS0_ = comdat any

$_Z4meanIdEvPKT_PS0_ = comdat any

$_Z8varianceIdEvPKT_PS0_ = comdat any

$_Z8integralIdEvPT_ = comdat any

$_Z16cumulative_shareIdEvPT_ = comdat any

$_Z4gainIdEvPT_S0_ = comdat any

$_Z5clampIdEvPT_S0_ = comdat any

$_Z9histogramIdLj256EEvPKT_Pjj = comdat any

$_Z9histogramIdLj4096EEvPKT_Pjj = comdat any

$_Z9transposeIdEvPKT_PS0_j = comdat any

$_Z8convolveIdEvPKT_PKdPS0_j = comdat any

$_Z7denoiseIdEvPKT_PS0_jS0_ = comdat any

$_ZZ9histogramIiLj256EEvPKT_PjjE4bins = comdat any

$_ZZ9histogramIiLj4096EEvPKT_PjjE4bins = comdat any

$_ZZ9transposeIiEvPKT_PS0_jE4tile = comdat any

$_ZZ7denoiseIiEvPKT_PS0_jS0_E7storage = comdat any

$_ZZ9histogramIfLj256EEvPKT_PjjE4bins = comdat any

$_ZZ9histogramIfLj4096EEvPKT_PjjE4bins = comdat any

$_ZZ9transposeIfEvPKT_PS0_jE4tile = comdat any

$_ZZ7denoiseIfEvPKT_PS0_jS0_E7storage = comdat any

$_ZZ9histogramIdLj256EEvPKT_PjjE4bins = comdat any

$_ZZ9histogramIdLj4096EEvPKT_PjjE4bins = comdat any

$_ZZ9transposeIdEvPKT_PS0_jE4tile = comdat any

$_ZZ7denoiseIdEvPKT_PS0_jS0_E7storage = comdat any

$_ZZ9block_sumIiET_S0_E7partial = comdat any

$_ZZ10block_scanIiET_S0_E4sums = comdat any

$_ZZ9block_sumIfET_S0_E7partial = comdat any

$_ZZ10block_scanIfET_S0_E4sums = comdat any

$_ZZ9block_sumIdET_S0_E7partial = comdat any

$_ZZ10block_scanIdET_S0_E4sums = comdat any

@last_event = protected addrspace(1) externally_initialized global %struct.Event zeroinitializer, align 8, !dbg !0
@_ZZ6recordddjE7journal = internal unnamed_addr addrspace(3) global [512 x %struct.Event] undef, align 16, !dbg !20
@_ZZ9histogramIiLj256EEvPKT_PjjE4bins = linkonce_odr hidden addrspace(3) global [256 x i32] undef, comdat, align 16, !dbg !43
@_ZZ9histogramIiLj4096EEvPKT_PjjE4bins = linkonce_odr hidden addrspace(3) global [4096 x i32] undef, comdat, align 16, !dbg !67
@_ZZ9transposeIiEvPKT_PS0_jE4tile = linkonce_odr hidden local_unnamed_addr addrspace(3) global [32 x [33 x i32]] undef, comdat, align 16, !dbg !85
@taps = external hidden local_unnamed_addr addrspace(3) global [0 x double], align 8
@_ZZ7denoiseIiEvPKT_PS0_jS0_E7storage = linkonce_odr hidden addrspace(3) global %struct.DenoiseStorage undef, comdat, align 4, !dbg !104
@_ZZ9histogramIfLj256EEvPKT_PjjE4bins = linkonce_odr hidden addrspace(3) global [256 x i32] undef, comdat, align 16, !dbg !140
@_ZZ9histogramIfLj4096EEvPKT_PjjE4bins = linkonce_odr hidden addrspace(3) global [4096 x i32] undef, comdat, align 16, !dbg !159
@_ZZ9transposeIfEvPKT_PS0_jE4tile = linkonce_odr hidden local_unnamed_addr addrspace(3) global [32 x [33 x float]] undef, comdat, align 16, !dbg !173
@_ZZ7denoiseIfEvPKT_PS0_jS0_E7storage = linkonce_odr hidden addrspace(3) global %struct.DenoiseStorage.0 undef, comdat, align 4, !dbg !189
@_ZZ9histogramIdLj256EEvPKT_PjjE4bins = linkonce_odr hidden addrspace(3) global [256 x i32] undef, comdat, align 16, !dbg !222
@_ZZ9histogramIdLj4096EEvPKT_PjjE4bins = linkonce_odr hidden addrspace(3) global [4096 x i32] undef, comdat, align 16, !dbg !241
@_ZZ9transposeIdEvPKT_PS0_jE4tile = linkonce_odr hidden local_unnamed_addr addrspace(3) global [32 x [33 x double]] undef, comdat, align 16, !dbg !255
@_ZZ7denoiseIdEvPKT_PS0_jS0_E7storage = linkonce_odr hidden addrspace(3) global %struct.DenoiseStorage.2 undef, comdat, align 8, !dbg !271
@_ZZ9block_sumIiET_S0_E7partial = linkonce_odr hidden local_unnamed_addr addrspace(3) global [256 x i32] undef, comdat, align 16, !dbg !311
@_ZZ10block_scanIiET_S0_E4sums = linkonce_odr hidden local_unnamed_addr addrspace(3) global [2 x [256 x i32]] undef, comdat, align 16, !dbg !320
@_ZZ9block_sumIfET_S0_E7partial = linkonce_odr hidden local_unnamed_addr addrspace(3) global [256 x float] undef, comdat, align 16, !dbg !331
@_ZZ10block_scanIfET_S0_E4sums = linkonce_odr hidden local_unnamed_addr addrspace(3) global [2 x [256 x float]] undef, comdat, align 16, !dbg !340
@_ZZ9block_sumIdET_S0_E7partial = linkonce_odr hidden local_unnamed_addr addrspace(3) global [256 x double] undef, comdat, align 16, !dbg !349
@_ZZ10block_scanIdET_S0_E4sums = linkonce_odr hidden local_unnamed_addr addrspace(3) global [2 x [256 x double]] undef, comdat, align 16, !dbg !358
@__hip_cuid_ = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [2 x ptr] [ptr addrspacecast (ptr addrspace(1) @__hip_cuid_ to ptr), ptr addrspacecast (ptr addrspace(1) @last_event to ptr)], section "llvm.metadata"

; Function Attrs: mustprogress nofree noinline norecurse nounwind willreturn
define internal fastcc void @_Z6recordddj(double noundef %0, double noundef %1, i32 noundef %2) unnamed_addr #0 !dbg !22 {
    #dbg_value(double %0, !26, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !378)
    #dbg_value(double %1, !27, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !378)
    #dbg_value(i32 %2, !28, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !378)
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !379
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !380
  %6 = zext i32 %2 to i64, !dbg !381
  %7 = and i32 %2, 511, !dbg !382
  %8 = getelementptr inbounds nuw %struct.Event, ptr addrspace(3) @_ZZ6recordddjE7journal, i32 %7, !dbg !383
  store double %0, ptr addrspace(3) %8, align 16, !dbg !384, !tbaa !385
  %9 = getelementptr inbounds nuw i8, ptr addrspace(3) %8, i32 8, !dbg !384
  store double %1, ptr addrspace(3) %9, align 8, !dbg !384, !tbaa !385
  %10 = getelementptr inbounds nuw i8, ptr addrspace(3) %8, i32 16, !dbg !384
  store i32 %4, ptr addrspace(3) %10, align 16, !dbg !384, !tbaa !374
  %11 = getelementptr inbounds nuw i8, ptr addrspace(3) %8, i32 20, !dbg !384
  store i32 %5, ptr addrspace(3) %11, align 4, !dbg !384, !tbaa !374
  %12 = getelementptr inbounds nuw i8, ptr addrspace(3) %8, i32 24, !dbg !384
  store i64 %6, ptr addrspace(3) %12, align 8, !dbg !384, !tbaa !387
  fence syncscope("workgroup") seq_cst, !dbg !389
  %13 = add i32 %2, 511, !dbg !390
  %14 = and i32 %13, 511, !dbg !391
  %15 = getelementptr inbounds nuw %struct.Event, ptr addrspace(3) @_ZZ6recordddjE7journal, i32 %14, !dbg !392
  tail call void @llvm.memcpy.p1.p3.i64(ptr addrspace(1) noundef align 8 dereferenceable(32) @last_event, ptr addrspace(3) noundef align 16 dereferenceable(32) %15, i64 32, i1 false), !dbg !393, !tbaa.struct !394
  ret void, !dbg !395
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z4meanIiEvPKT_PS0_(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1) local_unnamed_addr #2 comdat !dbg !396 {
    #dbg_value(ptr addrspace(1) %0, !400, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !402)
    #dbg_value(ptr addrspace(1) %1, !401, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !402)
  %3 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !403
  %4 = shl i32 %3, 8, !dbg !404
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !405
  %6 = add i32 %4, %5, !dbg !406
  %7 = zext i32 %6 to i64, !dbg !407
  %8 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7, !dbg !407
  %9 = load i32, ptr addrspace(1) %8, align 4, !dbg !407, !tbaa !374
  %10 = tail call fastcc noundef i32 @_Z9block_sumIiET_S0_(i32 noundef %9) #11, !dbg !408
  %11 = sdiv i32 %10, 256, !dbg !409
  %12 = zext i32 %3 to i64, !dbg !410
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %12, !dbg !410
  store i32 %11, ptr addrspace(1) %13, align 4, !dbg !411, !tbaa !374
  ret void, !dbg !412
}

; Function Attrs: convergent mustprogress nofree noinline norecurse nounwind
define internal fastcc noundef i32 @_Z9block_sumIiET_S0_(i32 noundef %0) unnamed_addr #3 !dbg !313 {
    #dbg_value(i32 %0, !317, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !413)
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !414
  %3 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9block_sumIiET_S0_E7partial, i32 %2, !dbg !415
  store i32 %0, ptr addrspace(3) %3, align 4, !dbg !416, !tbaa !374
    #dbg_value(i32 128, !318, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !417)
  br label %6, !dbg !418

4:                                                ; preds = %14
  fence syncscope("workgroup") seq_cst, !dbg !419
  tail call void @llvm.amdgcn.s.barrier(), !dbg !419
  fence syncscope("workgroup") seq_cst, !dbg !419
  %5 = load i32, ptr addrspace(3) @_ZZ9block_sumIiET_S0_E7partial, align 16, !dbg !420, !tbaa !374
  ret i32 %5, !dbg !421

6:                                                ; preds = %1, %14
  %7 = phi i32 [ 128, %1 ], [ %15, %14 ]
    #dbg_value(i32 %7, !318, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !417)
  fence syncscope("workgroup") seq_cst, !dbg !422
  tail call void @llvm.amdgcn.s.barrier(), !dbg !422
  fence syncscope("workgroup") seq_cst, !dbg !422
  %8 = icmp samesign ult i32 %2, %7, !dbg !425
  br i1 %8, label %9, label %14, !dbg !427

9:                                                ; preds = %6
  %10 = getelementptr inbounds nuw i32, ptr addrspace(3) %3, i32 %7
  %11 = load i32, ptr addrspace(3) %10, align 4, !dbg !428, !tbaa !374
  %12 = load i32, ptr addrspace(3) %3, align 4, !dbg !429, !tbaa !374
  %13 = add nsw i32 %12, %11, !dbg !429
  store i32 %13, ptr addrspace(3) %3, align 4, !dbg !429, !tbaa !374
  br label %14, !dbg !430

14:                                               ; preds = %6, %9
  %15 = lshr i32 %7, 1, !dbg !431
    #dbg_value(i32 %15, !318, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !417)
  %16 = icmp eq i32 %15, 0, !dbg !432
  br i1 %16, label %4, label %6, !dbg !418, !llvm.loop !433
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z8varianceIiEvPKT_PS0_(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1) local_unnamed_addr #2 comdat !dbg !437 {
    #dbg_value(ptr addrspace(1) %0, !439, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !443)
    #dbg_value(ptr addrspace(1) %1, !440, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !443)
  %3 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !444
  %4 = shl i32 %3, 8, !dbg !445
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !446
  %6 = add i32 %4, %5, !dbg !447
  %7 = zext i32 %6 to i64, !dbg !448
  %8 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7, !dbg !448
  %9 = load i32, ptr addrspace(1) %8, align 4, !dbg !448, !tbaa !374
    #dbg_value(i32 %9, !441, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !443)
  %10 = tail call fastcc noundef i32 @_Z9block_sumIiET_S0_(i32 noundef %9) #11, !dbg !449
  %11 = sdiv i32 %10, -256, !dbg !450
  %12 = add i32 %11, %9, !dbg !451
    #dbg_value(i32 %12, !442, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !443)
  %13 = mul nsw i32 %12, %12, !dbg !452
  %14 = tail call fastcc noundef i32 @_Z9block_sumIiET_S0_(i32 noundef %13) #11, !dbg !453
  %15 = sdiv i32 %14, 256, !dbg !454
  %16 = zext i32 %3 to i64, !dbg !455
  %17 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %16, !dbg !455
  store i32 %15, ptr addrspace(1) %17, align 4, !dbg !456, !tbaa !374
  ret void, !dbg !457
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z8integralIiEvPT_(ptr addrspace(1) noundef captures(none) %0) local_unnamed_addr #2 comdat !dbg !458 {
    #dbg_value(ptr addrspace(1) %0, !462, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !463)
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !464
  %3 = zext nneg i32 %2 to i64, !dbg !465
  %4 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %3, !dbg !465
  %5 = load i32, ptr addrspace(1) %4, align 4, !dbg !465, !tbaa !374
  %6 = tail call fastcc noundef i32 @_Z10block_scanIiET_S0_(i32 noundef %5) #11, !dbg !466
  store i32 %6, ptr addrspace(1) %4, align 4, !dbg !467, !tbaa !374
  ret void, !dbg !468
}

; Function Attrs: convergent mustprogress nofree noinline norecurse nounwind
define internal fastcc noundef i32 @_Z10block_scanIiET_S0_(i32 noundef %0) unnamed_addr #3 !dbg !322 {
    #dbg_value(i32 %0, !324, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !469)
    #dbg_value(i32 0, !325, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !469)
    #dbg_value(i32 1, !326, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !470)
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x()
    #dbg_value(i32 1, !326, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !470)
    #dbg_value(i32 0, !325, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !469)
    #dbg_value(i32 %0, !324, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !469)
  br label %4, !dbg !471

3:                                                ; preds = %16
  ret i32 %17, !dbg !472

4:                                                ; preds = %1, %16
  %5 = phi i32 [ 1, %1 ], [ %18, %16 ]
  %6 = phi i32 [ 0, %1 ], [ %19, %16 ]
  %7 = phi i32 [ %0, %1 ], [ %17, %16 ]
    #dbg_value(i32 %5, !326, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !470)
    #dbg_value(i32 %6, !325, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !469)
    #dbg_value(i32 %7, !324, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !469)
  %8 = getelementptr inbounds nuw [256 x i32], ptr addrspace(3) @_ZZ10block_scanIiET_S0_E4sums, i32 %6, !dbg !473
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) %8, i32 %2, !dbg !473
  store i32 %7, ptr addrspace(3) %9, align 4, !dbg !476, !tbaa !374
  fence syncscope("workgroup") seq_cst, !dbg !477
  tail call void @llvm.amdgcn.s.barrier(), !dbg !477
  fence syncscope("workgroup") seq_cst, !dbg !477
  %10 = icmp samesign ult i32 %2, %5, !dbg !478
  br i1 %10, label %16, label %11, !dbg !480

11:                                               ; preds = %4
  %12 = sub nuw nsw i32 %2, %5
  %13 = getelementptr inbounds nuw i32, ptr addrspace(3) %8, i32 %12
  %14 = load i32, ptr addrspace(3) %13, align 4, !dbg !481, !tbaa !374
  %15 = add nsw i32 %14, %7, !dbg !482
    #dbg_value(i32 %15, !324, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !469)
  br label %16, !dbg !483

16:                                               ; preds = %4, %11
  %17 = phi i32 [ %15, %11 ], [ %7, %4 ]
    #dbg_value(i32 %17, !324, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !469)
  %18 = shl nuw nsw i32 %5, 1, !dbg !484
    #dbg_value(i32 %18, !326, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !470)
  %19 = xor i32 %6, 1, !dbg !485
    #dbg_value(i32 %19, !325, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !469)
  %20 = icmp samesign ult i32 %5, 128, !dbg !486
  br i1 %20, label %4, label %3, !dbg !471, !llvm.loop !487
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z16cumulative_shareIiEvPT_(ptr addrspace(1) noundef captures(none) %0) local_unnamed_addr #2 comdat !dbg !489 {
    #dbg_value(ptr addrspace(1) %0, !491, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !493)
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !494
  %3 = zext nneg i32 %2 to i64, !dbg !495
  %4 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %3, !dbg !495
  %5 = load i32, ptr addrspace(1) %4, align 4, !dbg !495, !tbaa !374
    #dbg_value(i32 %5, !492, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !493)
  %6 = tail call fastcc noundef i32 @_Z10block_scanIiET_S0_(i32 noundef %5) #11, !dbg !496
  %7 = mul nsw i32 %6, 255, !dbg !497
  %8 = tail call fastcc noundef i32 @_Z9block_sumIiET_S0_(i32 noundef %5) #11, !dbg !498
  %9 = sdiv i32 %7, %8, !dbg !499
  store i32 %9, ptr addrspace(1) %4, align 4, !dbg !500, !tbaa !374
  ret void, !dbg !501
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define protected amdgpu_kernel void @_Z4gainIiEvPT_S0_(ptr addrspace(1) noundef captures(none) %0, i32 noundef %1) local_unnamed_addr #4 comdat !dbg !502 {
    #dbg_value(ptr addrspace(1) %0, !506, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !508)
    #dbg_value(i32 %1, !507, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !508)
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !509
  %4 = zext nneg i32 %3 to i64, !dbg !510
  %5 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %4, !dbg !510
  %6 = load i32, ptr addrspace(1) %5, align 4, !dbg !511, !tbaa !374
  %7 = mul nsw i32 %6, %1, !dbg !511
  store i32 %7, ptr addrspace(1) %5, align 4, !dbg !511, !tbaa !374
  ret void, !dbg !512
}

; Function Attrs: mustprogress nofree norecurse nounwind willreturn
define protected amdgpu_kernel void @_Z5clampIiEvPT_S0_(ptr addrspace(1) noundef captures(none) %0, i32 noundef %1) local_unnamed_addr #5 comdat !dbg !513 {
    #dbg_value(ptr addrspace(1) %0, !515, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !517)
    #dbg_value(i32 %1, !516, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !517)
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !518
  %4 = zext nneg i32 %3 to i64, !dbg !519
  %5 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %4, !dbg !519
  %6 = load i32, ptr addrspace(1) %5, align 4, !dbg !519, !tbaa !374
  %7 = tail call fastcc noundef i32 @_Z9plausibleIiET_S0_S0_j(i32 noundef %6, i32 noundef %1, i32 noundef %3) #12, !dbg !520
  store i32 %7, ptr addrspace(1) %5, align 4, !dbg !521, !tbaa !374
  ret void, !dbg !522
}

; Function Attrs: mustprogress nofree noinline norecurse nounwind willreturn
define internal fastcc noundef i32 @_Z9plausibleIiET_S0_S0_j(i32 noundef %0, i32 noundef %1, i32 noundef %2) unnamed_addr #0 !dbg !523 {
    #dbg_value(i32 %0, !527, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !530)
    #dbg_value(i32 %1, !528, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !530)
    #dbg_value(i32 %2, !529, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !530)
  %4 = icmp sgt i32 %0, %1, !dbg !531
  br i1 %4, label %5, label %8, !dbg !533

5:                                                ; preds = %3
  %6 = sitofp i32 %1 to double
  %7 = sitofp i32 %0 to double
  tail call fastcc void @_Z6recordddj(double noundef %7, double noundef %6, i32 noundef %2) #12, !dbg !534
  br label %8, !dbg !534

8:                                                ; preds = %5, %3
  %9 = tail call noundef i32 @llvm.smin.i32(i32 %1, i32 %0), !dbg !535
  ret i32 %9, !dbg !536
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z9histogramIiLj256EEvPKT_Pjj(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef captures(none) %1, i32 noundef %2) local_unnamed_addr #6 comdat !dbg !45 {
    #dbg_value(ptr addrspace(1) %0, !52, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !537)
    #dbg_value(ptr addrspace(1) %1, !53, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !537)
    #dbg_value(i32 %2, !54, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !537)
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !538
    #dbg_value(i32 %4, !55, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !539)
  %5 = icmp samesign ult i32 %4, 256, !dbg !540
  br i1 %5, label %6, label %8, !dbg !542

6:                                                ; preds = %3
    #dbg_value(i32 %4, !55, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !539)
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIiLj256EEvPKT_PjjE4bins, i32 %4, !dbg !543
  store i32 0, ptr addrspace(3) %7, align 4, !dbg !544, !tbaa !374
    #dbg_value(i32 %4, !55, !DIExpression(DW_OP_constu, 256, DW_OP_or, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !539)
  br label %8, !dbg !545

8:                                                ; preds = %6, %3
  fence syncscope("workgroup") seq_cst, !dbg !545
  tail call void @llvm.amdgcn.s.barrier(), !dbg !545
  fence syncscope("workgroup") seq_cst, !dbg !545
    #dbg_value(i32 %4, !57, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !546)
  %9 = icmp ult i32 %4, %2, !dbg !547
  br i1 %9, label %17, label %10, !dbg !549

10:                                               ; preds = %17, %8
  fence syncscope("workgroup") seq_cst, !dbg !550
  tail call void @llvm.amdgcn.s.barrier(), !dbg !550
  fence syncscope("workgroup") seq_cst, !dbg !550
    #dbg_value(i32 %4, !59, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !551)
  br i1 %5, label %11, label %27, !dbg !552

11:                                               ; preds = %10
    #dbg_value(i32 %4, !59, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !551)
  %12 = zext nneg i32 %4 to i64, !dbg !553
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %12, !dbg !553
  %14 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIiLj256EEvPKT_PjjE4bins, i32 %4, !dbg !555
  %15 = load i32, ptr addrspace(3) %14, align 4, !dbg !555, !tbaa !374
  %16 = atomicrmw add ptr addrspace(1) %13, i32 %15 monotonic, align 4, !dbg !556, !amdgpu.no.fine.grained.memory !557, !amdgpu.no.remote.memory !557
    #dbg_value(i32 %4, !59, !DIExpression(DW_OP_constu, 256, DW_OP_or, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !551)
  br label %27, !dbg !558

17:                                               ; preds = %8, %17
  %18 = phi i32 [ %25, %17 ], [ %4, %8 ]
    #dbg_value(i32 %18, !57, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !546)
  %19 = zext i32 %18 to i64, !dbg !559
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %19, !dbg !559
  %21 = load i32, ptr addrspace(1) %20, align 4, !dbg !559, !tbaa !374
  %22 = and i32 %21, 255, !dbg !560
  %23 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIiLj256EEvPKT_PjjE4bins, i32 %22, !dbg !561
  %24 = atomicrmw add ptr addrspace(3) %23, i32 1 monotonic, align 4, !dbg !562, !amdgpu.no.fine.grained.memory !557, !amdgpu.no.remote.memory !557
  %25 = add i32 %18, 256, !dbg !563
    #dbg_value(i32 %25, !57, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !546)
  %26 = icmp ult i32 %25, %2, !dbg !547
  br i1 %26, label %17, label %10, !dbg !549, !llvm.loop !564

27:                                               ; preds = %11, %10
  ret void, !dbg !558
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z9histogramIiLj4096EEvPKT_Pjj(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef captures(none) %1, i32 noundef %2) local_unnamed_addr #6 comdat !dbg !69 {
    #dbg_value(ptr addrspace(1) %0, !71, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !566)
    #dbg_value(ptr addrspace(1) %1, !72, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !566)
    #dbg_value(i32 %2, !73, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !566)
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !567
    #dbg_value(i32 %4, !74, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !568)
  br label %7, !dbg !569

5:                                                ; preds = %7
  fence syncscope("workgroup") seq_cst, !dbg !570
  tail call void @llvm.amdgcn.s.barrier(), !dbg !570
  fence syncscope("workgroup") seq_cst, !dbg !570
    #dbg_value(i32 %4, !76, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !571)
  %6 = icmp ult i32 %4, %2, !dbg !572
  br i1 %6, label %13, label %12, !dbg !574

7:                                                ; preds = %3, %7
  %8 = phi i32 [ %4, %3 ], [ %10, %7 ]
    #dbg_value(i32 %8, !74, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !568)
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIiLj4096EEvPKT_PjjE4bins, i32 %8, !dbg !575
  store i32 0, ptr addrspace(3) %9, align 4, !dbg !577, !tbaa !374
  %10 = add nuw nsw i32 %8, 256, !dbg !578
    #dbg_value(i32 %10, !74, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !568)
  %11 = icmp samesign ult i32 %8, 3840, !dbg !579
  br i1 %11, label %7, label %5, !dbg !569, !llvm.loop !580

12:                                               ; preds = %13, %5
  fence syncscope("workgroup") seq_cst, !dbg !582
  tail call void @llvm.amdgcn.s.barrier(), !dbg !582
  fence syncscope("workgroup") seq_cst, !dbg !582
    #dbg_value(i32 %4, !78, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !583)
  br label %24, !dbg !584

13:                                               ; preds = %5, %13
  %14 = phi i32 [ %21, %13 ], [ %4, %5 ]
    #dbg_value(i32 %14, !76, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !571)
  %15 = zext i32 %14 to i64, !dbg !585
  %16 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %15, !dbg !585
  %17 = load i32, ptr addrspace(1) %16, align 4, !dbg !585, !tbaa !374
  %18 = and i32 %17, 4095, !dbg !586
  %19 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIiLj4096EEvPKT_PjjE4bins, i32 %18, !dbg !587
  %20 = atomicrmw add ptr addrspace(3) %19, i32 1 monotonic, align 4, !dbg !588, !amdgpu.no.fine.grained.memory !557, !amdgpu.no.remote.memory !557
  %21 = add i32 %14, 256, !dbg !589
    #dbg_value(i32 %21, !76, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !571)
  %22 = icmp ult i32 %21, %2, !dbg !572
  br i1 %22, label %13, label %12, !dbg !574, !llvm.loop !590

23:                                               ; preds = %24
  ret void, !dbg !592

24:                                               ; preds = %12, %24
  %25 = phi i32 [ %4, %12 ], [ %31, %24 ]
    #dbg_value(i32 %25, !78, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !583)
  %26 = zext nneg i32 %25 to i64, !dbg !593
  %27 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %26, !dbg !593
  %28 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIiLj4096EEvPKT_PjjE4bins, i32 %25, !dbg !595
  %29 = load i32, ptr addrspace(3) %28, align 4, !dbg !595, !tbaa !374
  %30 = atomicrmw add ptr addrspace(1) %27, i32 %29 monotonic, align 4, !dbg !596, !amdgpu.no.fine.grained.memory !557, !amdgpu.no.remote.memory !557
  %31 = add nuw nsw i32 %25, 256, !dbg !597
    #dbg_value(i32 %31, !78, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !583)
  %32 = icmp samesign ult i32 %25, 3840, !dbg !598
  br i1 %32, label %24, label %23, !dbg !584, !llvm.loop !599
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z9transposeIiEvPKT_PS0_j(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1, i32 noundef %2) local_unnamed_addr #6 comdat !dbg !87 {
    #dbg_value(ptr addrspace(1) %0, !92, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !601)
    #dbg_value(ptr addrspace(1) %1, !93, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !601)
    #dbg_value(i32 %2, !94, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !601)
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !602
    #dbg_value(i32 %4, !95, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !603)
  %5 = and i32 %4, 31, !dbg !604
  %6 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9transposeIiEvPKT_PS0_jE4tile, i32 %5, !dbg !604
  br label %9, !dbg !604

7:                                                ; preds = %9
  fence syncscope("workgroup") seq_cst, !dbg !605
  tail call void @llvm.amdgcn.s.barrier(), !dbg !605
  fence syncscope("workgroup") seq_cst, !dbg !605
    #dbg_value(i32 %4, !97, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !606)
  %8 = getelementptr inbounds nuw [33 x i32], ptr addrspace(3) @_ZZ9transposeIiEvPKT_PS0_jE4tile, i32 %5
  br label %21, !dbg !607

9:                                                ; preds = %3, %9
  %10 = phi i32 [ %4, %3 ], [ %18, %9 ]
    #dbg_value(i32 %10, !95, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !603)
  %11 = lshr i32 %10, 5, !dbg !608
  %12 = mul i32 %11, %2, !dbg !610
  %13 = add i32 %12, %5, !dbg !611
  %14 = zext i32 %13 to i64, !dbg !612
  %15 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %14, !dbg !612
  %16 = load i32, ptr addrspace(1) %15, align 4, !dbg !612, !tbaa !374
  %17 = getelementptr inbounds nuw [33 x i32], ptr addrspace(3) %6, i32 %11, !dbg !613
  store i32 %16, ptr addrspace(3) %17, align 4, !dbg !614, !tbaa !374
  %18 = add nuw nsw i32 %10, 256, !dbg !615
    #dbg_value(i32 %18, !95, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !603)
  %19 = icmp samesign ult i32 %10, 768, !dbg !616
  br i1 %19, label %9, label %7, !dbg !604, !llvm.loop !617

20:                                               ; preds = %21
  ret void, !dbg !619

21:                                               ; preds = %7, %21
  %22 = phi i32 [ %4, %7 ], [ %30, %21 ]
    #dbg_value(i32 %22, !97, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !606)
  %23 = lshr i32 %22, 5, !dbg !620
  %24 = getelementptr inbounds nuw i32, ptr addrspace(3) %8, i32 %23, !dbg !622
  %25 = load i32, ptr addrspace(3) %24, align 4, !dbg !622, !tbaa !374
  %26 = mul i32 %23, %2, !dbg !623
  %27 = add i32 %26, %5, !dbg !624
  %28 = zext i32 %27 to i64, !dbg !625
  %29 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %28, !dbg !625
  store i32 %25, ptr addrspace(1) %29, align 4, !dbg !626, !tbaa !374
  %30 = add nuw nsw i32 %22, 256, !dbg !627
    #dbg_value(i32 %30, !97, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !606)
  %31 = icmp samesign ult i32 %22, 768, !dbg !628
  br i1 %31, label %21, label %20, !dbg !607, !llvm.loop !629
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z8convolveIiEvPKT_PKdPS0_j(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef readonly captures(none) %1, ptr addrspace(1) noundef writeonly captures(none) %2, i32 noundef %3) local_unnamed_addr #6 comdat !dbg !631 {
    #dbg_value(ptr addrspace(1) %0, !635, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !644)
    #dbg_value(ptr addrspace(1) %1, !636, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !644)
    #dbg_value(ptr addrspace(1) %2, !637, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !644)
    #dbg_value(i32 %3, !638, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !644)
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !645
    #dbg_value(i32 %5, !639, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !646)
  %6 = icmp ult i32 %5, %3, !dbg !647
  br i1 %6, label %9, label %7, !dbg !649

7:                                                ; preds = %9, %4
  fence syncscope("workgroup") seq_cst, !dbg !650
  tail call void @llvm.amdgcn.s.barrier(), !dbg !650
  fence syncscope("workgroup") seq_cst, !dbg !650
    #dbg_value(double 0.000000e+00, !641, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !644)
    #dbg_value(i32 0, !642, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !651)
  %8 = icmp eq i32 %3, 0, !dbg !652
  br i1 %8, label %19, label %23, !dbg !654

9:                                                ; preds = %4, %9
  %10 = phi i32 [ %15, %9 ], [ %5, %4 ]
    #dbg_value(i32 %10, !639, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !646)
  %11 = zext i32 %10 to i64, !dbg !655
  %12 = getelementptr inbounds nuw double, ptr addrspace(1) %1, i64 %11, !dbg !655
  %13 = load double, ptr addrspace(1) %12, align 8, !dbg !655, !tbaa !385
  %14 = getelementptr inbounds double, ptr addrspace(3) @taps, i32 %10, !dbg !656
  store double %13, ptr addrspace(3) %14, align 8, !dbg !657, !tbaa !385
  %15 = add i32 %10, 256, !dbg !658
    #dbg_value(i32 %15, !639, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !646)
  %16 = icmp ult i32 %15, %3, !dbg !647
  br i1 %16, label %9, label %7, !dbg !649, !llvm.loop !659

17:                                               ; preds = %23
  %18 = fptosi double %34 to i32, !dbg !661
  br label %19, !dbg !661

19:                                               ; preds = %17, %7
  %20 = phi i32 [ 0, %7 ], [ %18, %17 ], !dbg !644
    #dbg_value(ptr addrspace(1) %2, !637, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !644)
    #dbg_value(ptr addrspace(1) %2, !637, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !644)
  %21 = zext nneg i32 %5 to i64, !dbg !662
  %22 = getelementptr inbounds nuw i32, ptr addrspace(1) %2, i64 %21, !dbg !662
  store i32 %20, ptr addrspace(1) %22, align 4, !dbg !663, !tbaa !374
  ret void, !dbg !664

23:                                               ; preds = %7, %23
  %24 = phi i32 [ %35, %23 ], [ 0, %7 ]
  %25 = phi double [ %34, %23 ], [ 0.000000e+00, %7 ]
    #dbg_value(i32 %24, !642, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !651)
    #dbg_value(double %25, !641, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !644)
  %26 = getelementptr inbounds double, ptr addrspace(3) @taps, i32 %24, !dbg !665
  %27 = load double, ptr addrspace(3) %26, align 8, !dbg !665, !tbaa !385
  %28 = add i32 %24, %5, !dbg !666
  %29 = zext i32 %28 to i64, !dbg !667
  %30 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %29, !dbg !667
  %31 = load i32, ptr addrspace(1) %30, align 4, !dbg !667, !tbaa !374
  %32 = sitofp i32 %31 to double, !dbg !667
  %33 = fmul contract double %27, %32, !dbg !668
  %34 = fadd contract double %25, %33, !dbg !669
    #dbg_value(double %34, !641, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !644)
  %35 = add nuw i32 %24, 1, !dbg !670
    #dbg_value(i32 %35, !642, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !651)
  %36 = icmp eq i32 %35, %3, !dbg !652
  br i1 %36, label %17, label %23, !dbg !654, !llvm.loop !671
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z7denoiseIiEvPKT_PS0_jS0_(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1, i32 noundef %2, i32 noundef %3) local_unnamed_addr #7 comdat !dbg !106 {
    #dbg_value(ptr addrspace(1) %0, !110, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !673)
    #dbg_value(ptr addrspace(1) %1, !111, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !673)
    #dbg_value(i32 %2, !112, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !673)
    #dbg_value(i32 %3, !113, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !673)
    #dbg_value(i32 72, !114, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !673)
    #dbg_value(i32 80, !115, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !673)
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !674
  %6 = icmp eq i32 %5, 0, !dbg !676
  br i1 %6, label %8, label %7, !dbg !674

7:                                                ; preds = %8, %4
  br label %10, !dbg !677

8:                                                ; preds = %4
  store i32 0, ptr addrspace(3) @_ZZ7denoiseIiEvPKT_PS0_jS0_E7storage, align 4, !dbg !678, !tbaa !679
  br label %7, !dbg !681

9:                                                ; preds = %10
  fence syncscope("workgroup") seq_cst, !dbg !682
  tail call void @llvm.amdgcn.s.barrier(), !dbg !682
  fence syncscope("workgroup") seq_cst, !dbg !682
    #dbg_value(i32 0, !118, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !673)
    #dbg_value(i32 %5, !119, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !683)
  br label %39, !dbg !684

10:                                               ; preds = %7, %10
  %11 = phi i32 [ %26, %10 ], [ %5, %7 ]
    #dbg_value(i32 %11, !116, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !685)
  %12 = trunc nuw nsw i32 %11 to i16, !dbg !686
  %13 = udiv i16 %12, 80, !dbg !686
  %14 = zext nneg i16 %13 to i32, !dbg !686
  %15 = mul i32 %2, %14, !dbg !688
  %16 = mul i16 %13, 80, !dbg !689
  %17 = sub i16 %12, %16, !dbg !689
  %18 = zext nneg i16 %17 to i32, !dbg !689
  %19 = add i32 %15, %18, !dbg !690
  %20 = zext i32 %19 to i64, !dbg !691
  %21 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %20, !dbg !691
  %22 = load i32, ptr addrspace(1) %21, align 4, !dbg !691, !tbaa !374
  %23 = tail call fastcc noundef i32 @_Z9plausibleIiET_S0_S0_j(i32 noundef %22, i32 noundef %3, i32 noundef %11) #12, !dbg !692
  %24 = getelementptr inbounds nuw [80 x i32], ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @_ZZ7denoiseIiEvPKT_PS0_jS0_E7storage, i32 4), i32 %14, !dbg !693
  %25 = getelementptr inbounds nuw i32, ptr addrspace(3) %24, i32 %18, !dbg !693
  store i32 %23, ptr addrspace(3) %25, align 4, !dbg !694, !tbaa !695
  %26 = add nuw nsw i32 %11, 256, !dbg !696
    #dbg_value(i32 %26, !116, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !685)
  %27 = icmp samesign ult i32 %11, 6144, !dbg !697
  br i1 %27, label %10, label %9, !dbg !677, !llvm.loop !698

28:                                               ; preds = %71
  fence syncscope("workgroup") seq_cst, !dbg !700
  tail call void @llvm.amdgcn.s.barrier(), !dbg !700
  fence syncscope("workgroup") seq_cst, !dbg !700
  %29 = getelementptr inbounds nuw i32, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @_ZZ7denoiseIiEvPKT_PS0_jS0_E7storage, i32 4), i32 %5, !dbg !701
  store i32 %73, ptr addrspace(3) %29, align 4, !dbg !702, !tbaa !695
  fence syncscope("workgroup") seq_cst, !dbg !703
  tail call void @llvm.amdgcn.s.barrier(), !dbg !703
  fence syncscope("workgroup") seq_cst, !dbg !703
  %30 = xor i32 %5, 1, !dbg !704
  %31 = getelementptr inbounds nuw i32, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @_ZZ7denoiseIiEvPKT_PS0_jS0_E7storage, i32 4), i32 %30, !dbg !705
  %32 = load i32, ptr addrspace(3) %31, align 4, !dbg !705, !tbaa !695
  %33 = tail call fastcc noundef i32 @_Z9block_sumIiET_S0_(i32 noundef %32) #11, !dbg !706
  %34 = load i32, ptr addrspace(3) @_ZZ7denoiseIiEvPKT_PS0_jS0_E7storage, align 4, !dbg !707, !tbaa !679
  %35 = add nsw i32 %34, %33, !dbg !708
  %36 = mul i32 %2, 72, !dbg !709
  %37 = zext i32 %36 to i64, !dbg !710
  %38 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %37, !dbg !710
  store i32 %35, ptr addrspace(1) %38, align 4, !dbg !711, !tbaa !374
  ret void, !dbg !712

39:                                               ; preds = %9, %71
  %40 = phi i32 [ 0, %9 ], [ %73, %71 ]
  %41 = phi i32 [ %5, %9 ], [ %78, %71 ]
    #dbg_value(i32 %40, !118, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !673)
    #dbg_value(i32 %41, !119, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !683)
  %42 = trunc nuw nsw i32 %41 to i16, !dbg !713
  %43 = freeze i16 %42, !dbg !713
  %44 = udiv i16 %43, 72, !dbg !713
  %45 = zext nneg i16 %44 to i32, !dbg !713
    #dbg_value(i32 %45, !121, !DIExpression(DW_OP_plus_uconst, 4, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !714)
  %46 = mul i16 %44, 72, !dbg !715
  %47 = sub i16 %43, %46, !dbg !715
  %48 = zext nneg i16 %47 to i32, !dbg !715
  %49 = add nuw nsw i32 %48, 4, !dbg !716
    #dbg_value(i32 %49, !124, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !714)
  %50 = getelementptr inbounds nuw [80 x i32], ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @_ZZ7denoiseIiEvPKT_PS0_jS0_E7storage, i32 4), i32 %45, !dbg !717
  %51 = getelementptr inbounds nuw i32, ptr addrspace(3) %50, i32 %49, !dbg !717
  %52 = load i32, ptr addrspace(3) %51, align 4, !dbg !717, !tbaa !695
  %53 = getelementptr inbounds nuw i8, ptr addrspace(3) %50, i32 2560, !dbg !718
  %54 = getelementptr inbounds nuw i32, ptr addrspace(3) %53, i32 %49, !dbg !718
  %55 = load i32, ptr addrspace(3) %54, align 4, !dbg !718, !tbaa !695
  %56 = add nsw i32 %55, %52, !dbg !719
  %57 = getelementptr inbounds nuw i8, ptr addrspace(3) %50, i32 1280, !dbg !720
  %58 = getelementptr inbounds nuw i32, ptr addrspace(3) %57, i32 %48, !dbg !720
  %59 = load i32, ptr addrspace(3) %58, align 4, !dbg !720, !tbaa !695
  %60 = add nsw i32 %56, %59, !dbg !721
  %61 = getelementptr inbounds nuw i8, ptr addrspace(3) %58, i32 32, !dbg !722
  %62 = load i32, ptr addrspace(3) %61, align 4, !dbg !722, !tbaa !695
  %63 = add nsw i32 %60, %62, !dbg !723
  %64 = sdiv i32 %63, 4, !dbg !724
    #dbg_value(i32 %64, !125, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !714)
  %65 = getelementptr inbounds nuw i32, ptr addrspace(3) %57, i32 %49, !dbg !725
  %66 = load i32, ptr addrspace(3) %65, align 4, !dbg !725, !tbaa !695
  %67 = shl nsw i32 %64, 1, !dbg !727
  %68 = icmp sgt i32 %66, %67, !dbg !728
  br i1 %68, label %69, label %71, !dbg !728

69:                                               ; preds = %39
  %70 = atomicrmw add ptr addrspace(3) @_ZZ7denoiseIiEvPKT_PS0_jS0_E7storage, i32 1 monotonic, align 4, !dbg !729, !amdgpu.no.fine.grained.memory !557, !amdgpu.no.remote.memory !557
  br label %71, !dbg !729

71:                                               ; preds = %69, %39
  %72 = sub i32 %40, %64, !dbg !730
  %73 = add i32 %72, %66, !dbg !731
    #dbg_value(i32 %73, !118, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !673)
  %74 = mul i32 %2, %45, !dbg !732
  %75 = add i32 %74, %48, !dbg !733
  %76 = zext i32 %75 to i64, !dbg !734
  %77 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %76, !dbg !734
  store i32 %64, ptr addrspace(1) %77, align 4, !dbg !735, !tbaa !374
  %78 = add nuw nsw i32 %41, 256, !dbg !736
    #dbg_value(i32 %78, !119, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !683)
  %79 = icmp samesign ult i32 %41, 4928, !dbg !737
  br i1 %79, label %39, label %28, !dbg !684, !llvm.loop !738
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z4meanIfEvPKT_PS0_(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1) local_unnamed_addr #2 comdat !dbg !740 {
    #dbg_value(ptr addrspace(1) %0, !744, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !746)
    #dbg_value(ptr addrspace(1) %1, !745, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !746)
  %3 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !747
  %4 = shl i32 %3, 8, !dbg !748
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !749
  %6 = add i32 %4, %5, !dbg !750
  %7 = zext i32 %6 to i64, !dbg !751
  %8 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %7, !dbg !751
  %9 = load float, ptr addrspace(1) %8, align 4, !dbg !751, !tbaa !752
  %10 = tail call contract fastcc noundef float @_Z9block_sumIfET_S0_(float noundef %9) #11, !dbg !754
  %11 = fmul contract float %10, 3.906250e-03, !dbg !755
  %12 = zext i32 %3 to i64, !dbg !756
  %13 = getelementptr inbounds nuw float, ptr addrspace(1) %1, i64 %12, !dbg !756
  store float %11, ptr addrspace(1) %13, align 4, !dbg !757, !tbaa !752
  ret void, !dbg !758
}

; Function Attrs: convergent mustprogress nofree noinline norecurse nounwind
define internal fastcc noundef float @_Z9block_sumIfET_S0_(float noundef %0) unnamed_addr #3 !dbg !333 {
    #dbg_value(float %0, !337, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !759)
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !760
  %3 = getelementptr inbounds nuw float, ptr addrspace(3) @_ZZ9block_sumIfET_S0_E7partial, i32 %2, !dbg !761
  store float %0, ptr addrspace(3) %3, align 4, !dbg !762, !tbaa !752
    #dbg_value(i32 128, !338, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !763)
  br label %6, !dbg !764

4:                                                ; preds = %14
  fence syncscope("workgroup") seq_cst, !dbg !765
  tail call void @llvm.amdgcn.s.barrier(), !dbg !765
  fence syncscope("workgroup") seq_cst, !dbg !765
  %5 = load float, ptr addrspace(3) @_ZZ9block_sumIfET_S0_E7partial, align 16, !dbg !766, !tbaa !752
  ret float %5, !dbg !767

6:                                                ; preds = %1, %14
  %7 = phi i32 [ 128, %1 ], [ %15, %14 ]
    #dbg_value(i32 %7, !338, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !763)
  fence syncscope("workgroup") seq_cst, !dbg !768
  tail call void @llvm.amdgcn.s.barrier(), !dbg !768
  fence syncscope("workgroup") seq_cst, !dbg !768
  %8 = icmp samesign ult i32 %2, %7, !dbg !771
  br i1 %8, label %9, label %14, !dbg !773

9:                                                ; preds = %6
  %10 = getelementptr inbounds nuw float, ptr addrspace(3) %3, i32 %7
  %11 = load float, ptr addrspace(3) %10, align 4, !dbg !774, !tbaa !752
  %12 = load float, ptr addrspace(3) %3, align 4, !dbg !775, !tbaa !752
  %13 = fadd contract float %11, %12, !dbg !775
  store float %13, ptr addrspace(3) %3, align 4, !dbg !775, !tbaa !752
  br label %14, !dbg !776

14:                                               ; preds = %6, %9
  %15 = lshr i32 %7, 1, !dbg !777
    #dbg_value(i32 %15, !338, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !763)
  %16 = icmp eq i32 %15, 0, !dbg !778
  br i1 %16, label %4, label %6, !dbg !764, !llvm.loop !779
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z8varianceIfEvPKT_PS0_(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1) local_unnamed_addr #2 comdat !dbg !781 {
    #dbg_value(ptr addrspace(1) %0, !783, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !787)
    #dbg_value(ptr addrspace(1) %1, !784, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !787)
  %3 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !788
  %4 = shl i32 %3, 8, !dbg !789
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !790
  %6 = add i32 %4, %5, !dbg !791
  %7 = zext i32 %6 to i64, !dbg !792
  %8 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %7, !dbg !792
  %9 = load float, ptr addrspace(1) %8, align 4, !dbg !792, !tbaa !752
    #dbg_value(float %9, !785, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !787)
  %10 = tail call contract fastcc noundef float @_Z9block_sumIfET_S0_(float noundef %9) #11, !dbg !793
  %11 = fmul contract float %10, 3.906250e-03, !dbg !794
  %12 = fsub contract float %9, %11, !dbg !795
    #dbg_value(float %12, !786, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !787)
  %13 = fmul contract float %12, %12, !dbg !796
  %14 = tail call contract fastcc noundef float @_Z9block_sumIfET_S0_(float noundef %13) #11, !dbg !797
  %15 = fmul contract float %14, 3.906250e-03, !dbg !798
  %16 = zext i32 %3 to i64, !dbg !799
  %17 = getelementptr inbounds nuw float, ptr addrspace(1) %1, i64 %16, !dbg !799
  store float %15, ptr addrspace(1) %17, align 4, !dbg !800, !tbaa !752
  ret void, !dbg !801
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z8integralIfEvPT_(ptr addrspace(1) noundef captures(none) %0) local_unnamed_addr #2 comdat !dbg !802 {
    #dbg_value(ptr addrspace(1) %0, !806, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !807)
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !808
  %3 = zext nneg i32 %2 to i64, !dbg !809
  %4 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %3, !dbg !809
  %5 = load float, ptr addrspace(1) %4, align 4, !dbg !809, !tbaa !752
  %6 = tail call contract fastcc noundef float @_Z10block_scanIfET_S0_(float noundef %5) #11, !dbg !810
  store float %6, ptr addrspace(1) %4, align 4, !dbg !811, !tbaa !752
  ret void, !dbg !812
}

; Function Attrs: convergent mustprogress nofree noinline norecurse nounwind
define internal fastcc noundef float @_Z10block_scanIfET_S0_(float noundef %0) unnamed_addr #3 !dbg !342 {
    #dbg_value(float %0, !344, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !813)
    #dbg_value(i32 0, !345, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !813)
    #dbg_value(i32 1, !346, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !814)
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x()
    #dbg_value(i32 1, !346, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !814)
    #dbg_value(i32 0, !345, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !813)
    #dbg_value(float %0, !344, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !813)
  br label %4, !dbg !815

3:                                                ; preds = %16
  ret float %17, !dbg !816

4:                                                ; preds = %1, %16
  %5 = phi i32 [ 1, %1 ], [ %18, %16 ]
  %6 = phi i32 [ 0, %1 ], [ %19, %16 ]
  %7 = phi float [ %0, %1 ], [ %17, %16 ]
    #dbg_value(i32 %5, !346, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !814)
    #dbg_value(i32 %6, !345, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !813)
    #dbg_value(float %7, !344, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !813)
  %8 = getelementptr inbounds nuw [256 x float], ptr addrspace(3) @_ZZ10block_scanIfET_S0_E4sums, i32 %6, !dbg !817
  %9 = getelementptr inbounds nuw float, ptr addrspace(3) %8, i32 %2, !dbg !817
  store float %7, ptr addrspace(3) %9, align 4, !dbg !820, !tbaa !752
  fence syncscope("workgroup") seq_cst, !dbg !821
  tail call void @llvm.amdgcn.s.barrier(), !dbg !821
  fence syncscope("workgroup") seq_cst, !dbg !821
  %10 = icmp samesign ult i32 %2, %5, !dbg !822
  br i1 %10, label %16, label %11, !dbg !824

11:                                               ; preds = %4
  %12 = sub nuw nsw i32 %2, %5
  %13 = getelementptr inbounds nuw float, ptr addrspace(3) %8, i32 %12
  %14 = load float, ptr addrspace(3) %13, align 4, !dbg !825, !tbaa !752
  %15 = fadd contract float %7, %14, !dbg !826
    #dbg_value(float %15, !344, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !813)
  br label %16, !dbg !827

16:                                               ; preds = %4, %11
  %17 = phi float [ %15, %11 ], [ %7, %4 ]
    #dbg_value(float %17, !344, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !813)
  %18 = shl nuw nsw i32 %5, 1, !dbg !828
    #dbg_value(i32 %18, !346, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !814)
  %19 = xor i32 %6, 1, !dbg !829
    #dbg_value(i32 %19, !345, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !813)
  %20 = icmp samesign ult i32 %5, 128, !dbg !830
  br i1 %20, label %4, label %3, !dbg !815, !llvm.loop !831
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z16cumulative_shareIfEvPT_(ptr addrspace(1) noundef captures(none) %0) local_unnamed_addr #2 comdat !dbg !833 {
    #dbg_value(ptr addrspace(1) %0, !835, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !837)
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !838
  %3 = zext nneg i32 %2 to i64, !dbg !839
  %4 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %3, !dbg !839
  %5 = load float, ptr addrspace(1) %4, align 4, !dbg !839, !tbaa !752
    #dbg_value(float %5, !836, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !837)
  %6 = tail call contract fastcc noundef float @_Z10block_scanIfET_S0_(float noundef %5) #11, !dbg !840
  %7 = fmul contract float %6, 2.550000e+02, !dbg !841
  %8 = tail call contract fastcc noundef float @_Z9block_sumIfET_S0_(float noundef %5) #11, !dbg !842
  %9 = fdiv contract float %7, %8, !dbg !843
  store float %9, ptr addrspace(1) %4, align 4, !dbg !844, !tbaa !752
  ret void, !dbg !845
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define protected amdgpu_kernel void @_Z4gainIfEvPT_S0_(ptr addrspace(1) noundef captures(none) %0, float noundef %1) local_unnamed_addr #4 comdat !dbg !846 {
    #dbg_value(ptr addrspace(1) %0, !850, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !852)
    #dbg_value(float %1, !851, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !852)
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !853
  %4 = zext nneg i32 %3 to i64, !dbg !854
  %5 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %4, !dbg !854
  %6 = load float, ptr addrspace(1) %5, align 4, !dbg !855, !tbaa !752
  %7 = fmul contract float %1, %6, !dbg !855
  store float %7, ptr addrspace(1) %5, align 4, !dbg !855, !tbaa !752
  ret void, !dbg !856
}

; Function Attrs: mustprogress nofree norecurse nounwind willreturn
define protected amdgpu_kernel void @_Z5clampIfEvPT_S0_(ptr addrspace(1) noundef captures(none) %0, float noundef %1) local_unnamed_addr #5 comdat !dbg !857 {
    #dbg_value(ptr addrspace(1) %0, !859, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !861)
    #dbg_value(float %1, !860, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !861)
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !862
  %4 = zext nneg i32 %3 to i64, !dbg !863
  %5 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %4, !dbg !863
  %6 = load float, ptr addrspace(1) %5, align 4, !dbg !863, !tbaa !752
  %7 = tail call contract fastcc noundef float @_Z9plausibleIfET_S0_S0_j(float noundef %6, float noundef %1, i32 noundef %3) #12, !dbg !864
  store float %7, ptr addrspace(1) %5, align 4, !dbg !865, !tbaa !752
  ret void, !dbg !866
}

; Function Attrs: mustprogress nofree noinline norecurse nounwind willreturn
define internal fastcc noundef float @_Z9plausibleIfET_S0_S0_j(float noundef %0, float noundef %1, i32 noundef %2) unnamed_addr #0 !dbg !867 {
    #dbg_value(float %0, !871, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !874)
    #dbg_value(float %1, !872, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !874)
    #dbg_value(i32 %2, !873, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !874)
  %4 = fcmp contract ogt float %0, %1, !dbg !875
  br i1 %4, label %5, label %8, !dbg !877

5:                                                ; preds = %3
  %6 = fpext contract float %1 to double
  %7 = fpext contract float %0 to double
  tail call fastcc void @_Z6recordddj(double noundef %7, double noundef %6, i32 noundef %2) #12, !dbg !878
  br label %8, !dbg !878

8:                                                ; preds = %5, %3
  %9 = phi float [ %1, %5 ], [ %0, %3 ], !dbg !879
  ret float %9, !dbg !880
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z9histogramIfLj256EEvPKT_Pjj(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef captures(none) %1, i32 noundef %2) local_unnamed_addr #6 comdat !dbg !142 {
    #dbg_value(ptr addrspace(1) %0, !148, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !881)
    #dbg_value(ptr addrspace(1) %1, !149, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !881)
    #dbg_value(i32 %2, !150, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !881)
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !882
    #dbg_value(i32 %4, !151, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !883)
  %5 = icmp samesign ult i32 %4, 256, !dbg !884
  br i1 %5, label %6, label %8, !dbg !886

6:                                                ; preds = %3
    #dbg_value(i32 %4, !151, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !883)
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIfLj256EEvPKT_PjjE4bins, i32 %4, !dbg !887
  store i32 0, ptr addrspace(3) %7, align 4, !dbg !888, !tbaa !374
    #dbg_value(i32 %4, !151, !DIExpression(DW_OP_constu, 256, DW_OP_or, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !883)
  br label %8, !dbg !889

8:                                                ; preds = %6, %3
  fence syncscope("workgroup") seq_cst, !dbg !889
  tail call void @llvm.amdgcn.s.barrier(), !dbg !889
  fence syncscope("workgroup") seq_cst, !dbg !889
    #dbg_value(i32 %4, !153, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !890)
  %9 = icmp ult i32 %4, %2, !dbg !891
  br i1 %9, label %17, label %10, !dbg !893

10:                                               ; preds = %17, %8
  fence syncscope("workgroup") seq_cst, !dbg !894
  tail call void @llvm.amdgcn.s.barrier(), !dbg !894
  fence syncscope("workgroup") seq_cst, !dbg !894
    #dbg_value(i32 %4, !155, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !895)
  br i1 %5, label %11, label %28, !dbg !896

11:                                               ; preds = %10
    #dbg_value(i32 %4, !155, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !895)
  %12 = zext nneg i32 %4 to i64, !dbg !897
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %12, !dbg !897
  %14 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIfLj256EEvPKT_PjjE4bins, i32 %4, !dbg !899
  %15 = load i32, ptr addrspace(3) %14, align 4, !dbg !899, !tbaa !374
  %16 = atomicrmw add ptr addrspace(1) %13, i32 %15 monotonic, align 4, !dbg !900, !amdgpu.no.fine.grained.memory !557, !amdgpu.no.remote.memory !557
    #dbg_value(i32 %4, !155, !DIExpression(DW_OP_constu, 256, DW_OP_or, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !895)
  br label %28, !dbg !901

17:                                               ; preds = %8, %17
  %18 = phi i32 [ %26, %17 ], [ %4, %8 ]
    #dbg_value(i32 %18, !153, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !890)
  %19 = zext i32 %18 to i64, !dbg !902
  %20 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %19, !dbg !902
  %21 = load float, ptr addrspace(1) %20, align 4, !dbg !902, !tbaa !752
  %22 = fptoui float %21 to i32, !dbg !902
  %23 = and i32 %22, 255, !dbg !903
  %24 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIfLj256EEvPKT_PjjE4bins, i32 %23, !dbg !904
  %25 = atomicrmw add ptr addrspace(3) %24, i32 1 monotonic, align 4, !dbg !905, !amdgpu.no.fine.grained.memory !557, !amdgpu.no.remote.memory !557
  %26 = add i32 %18, 256, !dbg !906
    #dbg_value(i32 %26, !153, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !890)
  %27 = icmp ult i32 %26, %2, !dbg !891
  br i1 %27, label %17, label %10, !dbg !893, !llvm.loop !907

28:                                               ; preds = %11, %10
  ret void, !dbg !901
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z9histogramIfLj4096EEvPKT_Pjj(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef captures(none) %1, i32 noundef %2) local_unnamed_addr #6 comdat !dbg !161 {
    #dbg_value(ptr addrspace(1) %0, !163, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !909)
    #dbg_value(ptr addrspace(1) %1, !164, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !909)
    #dbg_value(i32 %2, !165, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !909)
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !910
    #dbg_value(i32 %4, !166, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !911)
  br label %7, !dbg !912

5:                                                ; preds = %7
  fence syncscope("workgroup") seq_cst, !dbg !913
  tail call void @llvm.amdgcn.s.barrier(), !dbg !913
  fence syncscope("workgroup") seq_cst, !dbg !913
    #dbg_value(i32 %4, !168, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !914)
  %6 = icmp ult i32 %4, %2, !dbg !915
  br i1 %6, label %13, label %12, !dbg !917

7:                                                ; preds = %3, %7
  %8 = phi i32 [ %4, %3 ], [ %10, %7 ]
    #dbg_value(i32 %8, !166, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !911)
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIfLj4096EEvPKT_PjjE4bins, i32 %8, !dbg !918
  store i32 0, ptr addrspace(3) %9, align 4, !dbg !920, !tbaa !374
  %10 = add nuw nsw i32 %8, 256, !dbg !921
    #dbg_value(i32 %10, !166, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !911)
  %11 = icmp samesign ult i32 %8, 3840, !dbg !922
  br i1 %11, label %7, label %5, !dbg !912, !llvm.loop !923

12:                                               ; preds = %13, %5
  fence syncscope("workgroup") seq_cst, !dbg !925
  tail call void @llvm.amdgcn.s.barrier(), !dbg !925
  fence syncscope("workgroup") seq_cst, !dbg !925
    #dbg_value(i32 %4, !170, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !926)
  br label %25, !dbg !927

13:                                               ; preds = %5, %13
  %14 = phi i32 [ %22, %13 ], [ %4, %5 ]
    #dbg_value(i32 %14, !168, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !914)
  %15 = zext i32 %14 to i64, !dbg !928
  %16 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %15, !dbg !928
  %17 = load float, ptr addrspace(1) %16, align 4, !dbg !928, !tbaa !752
  %18 = fptoui float %17 to i32, !dbg !928
  %19 = and i32 %18, 4095, !dbg !929
  %20 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIfLj4096EEvPKT_PjjE4bins, i32 %19, !dbg !930
  %21 = atomicrmw add ptr addrspace(3) %20, i32 1 monotonic, align 4, !dbg !931, !amdgpu.no.fine.grained.memory !557, !amdgpu.no.remote.memory !557
  %22 = add i32 %14, 256, !dbg !932
    #dbg_value(i32 %22, !168, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !914)
  %23 = icmp ult i32 %22, %2, !dbg !915
  br i1 %23, label %13, label %12, !dbg !917, !llvm.loop !933

24:                                               ; preds = %25
  ret void, !dbg !935

25:                                               ; preds = %12, %25
  %26 = phi i32 [ %4, %12 ], [ %32, %25 ]
    #dbg_value(i32 %26, !170, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !926)
  %27 = zext nneg i32 %26 to i64, !dbg !936
  %28 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %27, !dbg !936
  %29 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIfLj4096EEvPKT_PjjE4bins, i32 %26, !dbg !938
  %30 = load i32, ptr addrspace(3) %29, align 4, !dbg !938, !tbaa !374
  %31 = atomicrmw add ptr addrspace(1) %28, i32 %30 monotonic, align 4, !dbg !939, !amdgpu.no.fine.grained.memory !557, !amdgpu.no.remote.memory !557
  %32 = add nuw nsw i32 %26, 256, !dbg !940
    #dbg_value(i32 %32, !170, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !926)
  %33 = icmp samesign ult i32 %26, 3840, !dbg !941
  br i1 %33, label %25, label %24, !dbg !927, !llvm.loop !942
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z9transposeIfEvPKT_PS0_j(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1, i32 noundef %2) local_unnamed_addr #6 comdat !dbg !175 {
    #dbg_value(ptr addrspace(1) %0, !180, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !944)
    #dbg_value(ptr addrspace(1) %1, !181, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !944)
    #dbg_value(i32 %2, !182, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !944)
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !945
    #dbg_value(i32 %4, !183, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !946)
  %5 = and i32 %4, 31, !dbg !947
  %6 = getelementptr inbounds nuw float, ptr addrspace(3) @_ZZ9transposeIfEvPKT_PS0_jE4tile, i32 %5, !dbg !947
  br label %9, !dbg !947

7:                                                ; preds = %9
  fence syncscope("workgroup") seq_cst, !dbg !948
  tail call void @llvm.amdgcn.s.barrier(), !dbg !948
  fence syncscope("workgroup") seq_cst, !dbg !948
    #dbg_value(i32 %4, !185, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !949)
  %8 = getelementptr inbounds nuw [33 x float], ptr addrspace(3) @_ZZ9transposeIfEvPKT_PS0_jE4tile, i32 %5
  br label %21, !dbg !950

9:                                                ; preds = %3, %9
  %10 = phi i32 [ %4, %3 ], [ %18, %9 ]
    #dbg_value(i32 %10, !183, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !946)
  %11 = lshr i32 %10, 5, !dbg !951
  %12 = mul i32 %11, %2, !dbg !953
  %13 = add i32 %12, %5, !dbg !954
  %14 = zext i32 %13 to i64, !dbg !955
  %15 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %14, !dbg !955
  %16 = load float, ptr addrspace(1) %15, align 4, !dbg !955, !tbaa !752
  %17 = getelementptr inbounds nuw [33 x float], ptr addrspace(3) %6, i32 %11, !dbg !956
  store float %16, ptr addrspace(3) %17, align 4, !dbg !957, !tbaa !752
  %18 = add nuw nsw i32 %10, 256, !dbg !958
    #dbg_value(i32 %18, !183, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !946)
  %19 = icmp samesign ult i32 %10, 768, !dbg !959
  br i1 %19, label %9, label %7, !dbg !947, !llvm.loop !960

20:                                               ; preds = %21
  ret void, !dbg !962

21:                                               ; preds = %7, %21
  %22 = phi i32 [ %4, %7 ], [ %30, %21 ]
    #dbg_value(i32 %22, !185, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !949)
  %23 = lshr i32 %22, 5, !dbg !963
  %24 = getelementptr inbounds nuw float, ptr addrspace(3) %8, i32 %23, !dbg !965
  %25 = load float, ptr addrspace(3) %24, align 4, !dbg !965, !tbaa !752
  %26 = mul i32 %23, %2, !dbg !966
  %27 = add i32 %26, %5, !dbg !967
  %28 = zext i32 %27 to i64, !dbg !968
  %29 = getelementptr inbounds nuw float, ptr addrspace(1) %1, i64 %28, !dbg !968
  store float %25, ptr addrspace(1) %29, align 4, !dbg !969, !tbaa !752
  %30 = add nuw nsw i32 %22, 256, !dbg !970
    #dbg_value(i32 %30, !185, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !949)
  %31 = icmp samesign ult i32 %22, 768, !dbg !971
  br i1 %31, label %21, label %20, !dbg !950, !llvm.loop !972
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z8convolveIfEvPKT_PKdPS0_j(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef readonly captures(none) %1, ptr addrspace(1) noundef writeonly captures(none) %2, i32 noundef %3) local_unnamed_addr #6 comdat !dbg !974 {
    #dbg_value(ptr addrspace(1) %0, !978, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !987)
    #dbg_value(ptr addrspace(1) %1, !979, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !987)
    #dbg_value(ptr addrspace(1) %2, !980, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !987)
    #dbg_value(i32 %3, !981, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !987)
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !988
    #dbg_value(i32 %5, !982, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !989)
  %6 = icmp ult i32 %5, %3, !dbg !990
  br i1 %6, label %9, label %7, !dbg !992

7:                                                ; preds = %9, %4
  fence syncscope("workgroup") seq_cst, !dbg !993
  tail call void @llvm.amdgcn.s.barrier(), !dbg !993
  fence syncscope("workgroup") seq_cst, !dbg !993
    #dbg_value(double 0.000000e+00, !984, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !987)
    #dbg_value(i32 0, !985, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !994)
  %8 = icmp eq i32 %3, 0, !dbg !995
  br i1 %8, label %19, label %23, !dbg !997

9:                                                ; preds = %4, %9
  %10 = phi i32 [ %15, %9 ], [ %5, %4 ]
    #dbg_value(i32 %10, !982, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !989)
  %11 = zext i32 %10 to i64, !dbg !998
  %12 = getelementptr inbounds nuw double, ptr addrspace(1) %1, i64 %11, !dbg !998
  %13 = load double, ptr addrspace(1) %12, align 8, !dbg !998, !tbaa !385
  %14 = getelementptr inbounds double, ptr addrspace(3) @taps, i32 %10, !dbg !999
  store double %13, ptr addrspace(3) %14, align 8, !dbg !1000, !tbaa !385
  %15 = add i32 %10, 256, !dbg !1001
    #dbg_value(i32 %15, !982, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !989)
  %16 = icmp ult i32 %15, %3, !dbg !990
  br i1 %16, label %9, label %7, !dbg !992, !llvm.loop !1002

17:                                               ; preds = %23
  %18 = fptrunc contract double %34 to float, !dbg !1004
  br label %19, !dbg !1004

19:                                               ; preds = %17, %7
  %20 = phi float [ 0.000000e+00, %7 ], [ %18, %17 ], !dbg !987
    #dbg_value(ptr addrspace(1) %2, !980, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !987)
    #dbg_value(ptr addrspace(1) %2, !980, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !987)
  %21 = zext nneg i32 %5 to i64, !dbg !1005
  %22 = getelementptr inbounds nuw float, ptr addrspace(1) %2, i64 %21, !dbg !1005
  store float %20, ptr addrspace(1) %22, align 4, !dbg !1006, !tbaa !752
  ret void, !dbg !1007

23:                                               ; preds = %7, %23
  %24 = phi i32 [ %35, %23 ], [ 0, %7 ]
  %25 = phi double [ %34, %23 ], [ 0.000000e+00, %7 ]
    #dbg_value(i32 %24, !985, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !994)
    #dbg_value(double %25, !984, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !987)
  %26 = getelementptr inbounds double, ptr addrspace(3) @taps, i32 %24, !dbg !1008
  %27 = load double, ptr addrspace(3) %26, align 8, !dbg !1008, !tbaa !385
  %28 = add i32 %24, %5, !dbg !1009
  %29 = zext i32 %28 to i64, !dbg !1010
  %30 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %29, !dbg !1010
  %31 = load float, ptr addrspace(1) %30, align 4, !dbg !1010, !tbaa !752
  %32 = fpext contract float %31 to double, !dbg !1010
  %33 = fmul contract double %27, %32, !dbg !1011
  %34 = fadd contract double %25, %33, !dbg !1012
    #dbg_value(double %34, !984, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !987)
  %35 = add nuw i32 %24, 1, !dbg !1013
    #dbg_value(i32 %35, !985, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !994)
  %36 = icmp eq i32 %35, %3, !dbg !995
  br i1 %36, label %17, label %23, !dbg !997, !llvm.loop !1014
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z7denoiseIfEvPKT_PS0_jS0_(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1, i32 noundef %2, float noundef %3) local_unnamed_addr #7 comdat !dbg !191 {
    #dbg_value(ptr addrspace(1) %0, !195, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1016)
    #dbg_value(ptr addrspace(1) %1, !196, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1016)
    #dbg_value(i32 %2, !197, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1016)
    #dbg_value(float %3, !198, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1016)
    #dbg_value(i32 72, !199, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1016)
    #dbg_value(i32 80, !200, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1016)
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !1017
  %6 = icmp eq i32 %5, 0, !dbg !1019
  br i1 %6, label %8, label %7, !dbg !1017

7:                                                ; preds = %8, %4
  br label %10, !dbg !1020

8:                                                ; preds = %4
  store i32 0, ptr addrspace(3) @_ZZ7denoiseIfEvPKT_PS0_jS0_E7storage, align 4, !dbg !1021, !tbaa !1022
  br label %7, !dbg !1024

9:                                                ; preds = %10
  fence syncscope("workgroup") seq_cst, !dbg !1025
  tail call void @llvm.amdgcn.s.barrier(), !dbg !1025
  fence syncscope("workgroup") seq_cst, !dbg !1025
    #dbg_value(float 0.000000e+00, !203, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1016)
    #dbg_value(i32 %5, !204, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1026)
  br label %40, !dbg !1027

10:                                               ; preds = %7, %10
  %11 = phi i32 [ %26, %10 ], [ %5, %7 ]
    #dbg_value(i32 %11, !201, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1028)
  %12 = trunc nuw nsw i32 %11 to i16, !dbg !1029
  %13 = udiv i16 %12, 80, !dbg !1029
  %14 = zext nneg i16 %13 to i32, !dbg !1029
  %15 = mul i32 %2, %14, !dbg !1031
  %16 = mul i16 %13, 80, !dbg !1032
  %17 = sub i16 %12, %16, !dbg !1032
  %18 = zext nneg i16 %17 to i32, !dbg !1032
  %19 = add i32 %15, %18, !dbg !1033
  %20 = zext i32 %19 to i64, !dbg !1034
  %21 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %20, !dbg !1034
  %22 = load float, ptr addrspace(1) %21, align 4, !dbg !1034, !tbaa !752
  %23 = tail call contract fastcc noundef float @_Z9plausibleIfET_S0_S0_j(float noundef %22, float noundef %3, i32 noundef %11) #12, !dbg !1035
  %24 = getelementptr inbounds nuw [80 x float], ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @_ZZ7denoiseIfEvPKT_PS0_jS0_E7storage, i32 4), i32 %14, !dbg !1036
  %25 = getelementptr inbounds nuw float, ptr addrspace(3) %24, i32 %18, !dbg !1036
  store float %23, ptr addrspace(3) %25, align 4, !dbg !1037, !tbaa !695
  %26 = add nuw nsw i32 %11, 256, !dbg !1038
    #dbg_value(i32 %26, !201, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1028)
  %27 = icmp samesign ult i32 %11, 6144, !dbg !1039
  br i1 %27, label %10, label %9, !dbg !1020, !llvm.loop !1040

28:                                               ; preds = %72
  fence syncscope("workgroup") seq_cst, !dbg !1042
  tail call void @llvm.amdgcn.s.barrier(), !dbg !1042
  fence syncscope("workgroup") seq_cst, !dbg !1042
  %29 = getelementptr inbounds nuw float, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @_ZZ7denoiseIfEvPKT_PS0_jS0_E7storage, i32 4), i32 %5, !dbg !1043
  store float %74, ptr addrspace(3) %29, align 4, !dbg !1044, !tbaa !695
  fence syncscope("workgroup") seq_cst, !dbg !1045
  tail call void @llvm.amdgcn.s.barrier(), !dbg !1045
  fence syncscope("workgroup") seq_cst, !dbg !1045
  %30 = xor i32 %5, 1, !dbg !1046
  %31 = getelementptr inbounds nuw float, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @_ZZ7denoiseIfEvPKT_PS0_jS0_E7storage, i32 4), i32 %30, !dbg !1047
  %32 = load float, ptr addrspace(3) %31, align 4, !dbg !1047, !tbaa !695
  %33 = tail call contract fastcc noundef float @_Z9block_sumIfET_S0_(float noundef %32) #11, !dbg !1048
  %34 = load i32, ptr addrspace(3) @_ZZ7denoiseIfEvPKT_PS0_jS0_E7storage, align 4, !dbg !1049, !tbaa !1022
  %35 = uitofp i32 %34 to float, !dbg !1050
  %36 = fadd contract float %33, %35, !dbg !1051
  %37 = mul i32 %2, 72, !dbg !1052
  %38 = zext i32 %37 to i64, !dbg !1053
  %39 = getelementptr inbounds nuw float, ptr addrspace(1) %1, i64 %38, !dbg !1053
  store float %36, ptr addrspace(1) %39, align 4, !dbg !1054, !tbaa !752
  ret void, !dbg !1055

40:                                               ; preds = %9, %72
  %41 = phi float [ 0.000000e+00, %9 ], [ %74, %72 ]
  %42 = phi i32 [ %5, %9 ], [ %79, %72 ]
    #dbg_value(float %41, !203, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1016)
    #dbg_value(i32 %42, !204, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1026)
  %43 = trunc nuw nsw i32 %42 to i16, !dbg !1056
  %44 = freeze i16 %43, !dbg !1056
  %45 = udiv i16 %44, 72, !dbg !1056
  %46 = zext nneg i16 %45 to i32, !dbg !1056
    #dbg_value(i32 %46, !206, !DIExpression(DW_OP_plus_uconst, 4, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !1057)
  %47 = mul i16 %45, 72, !dbg !1058
  %48 = sub i16 %44, %47, !dbg !1058
  %49 = zext nneg i16 %48 to i32, !dbg !1058
  %50 = add nuw nsw i32 %49, 4, !dbg !1059
    #dbg_value(i32 %50, !209, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1057)
  %51 = getelementptr inbounds nuw [80 x float], ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @_ZZ7denoiseIfEvPKT_PS0_jS0_E7storage, i32 4), i32 %46, !dbg !1060
  %52 = getelementptr inbounds nuw float, ptr addrspace(3) %51, i32 %50, !dbg !1060
  %53 = load float, ptr addrspace(3) %52, align 4, !dbg !1060, !tbaa !695
  %54 = getelementptr inbounds nuw i8, ptr addrspace(3) %51, i32 2560, !dbg !1061
  %55 = getelementptr inbounds nuw float, ptr addrspace(3) %54, i32 %50, !dbg !1061
  %56 = load float, ptr addrspace(3) %55, align 4, !dbg !1061, !tbaa !695
  %57 = fadd contract float %53, %56, !dbg !1062
  %58 = getelementptr inbounds nuw i8, ptr addrspace(3) %51, i32 1280, !dbg !1063
  %59 = getelementptr inbounds nuw float, ptr addrspace(3) %58, i32 %49, !dbg !1063
  %60 = load float, ptr addrspace(3) %59, align 4, !dbg !1063, !tbaa !695
  %61 = fadd contract float %57, %60, !dbg !1064
  %62 = getelementptr inbounds nuw i8, ptr addrspace(3) %59, i32 32, !dbg !1065
  %63 = load float, ptr addrspace(3) %62, align 4, !dbg !1065, !tbaa !695
  %64 = fadd contract float %61, %63, !dbg !1066
  %65 = fmul contract float %64, 2.500000e-01, !dbg !1067
    #dbg_value(float %65, !210, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1057)
  %66 = getelementptr inbounds nuw float, ptr addrspace(3) %58, i32 %50, !dbg !1068
  %67 = load float, ptr addrspace(3) %66, align 4, !dbg !1068, !tbaa !695
  %68 = fmul contract float %65, 2.000000e+00, !dbg !1070
  %69 = fcmp contract ogt float %67, %68, !dbg !1071
  br i1 %69, label %70, label %72, !dbg !1071

70:                                               ; preds = %40
  %71 = atomicrmw add ptr addrspace(3) @_ZZ7denoiseIfEvPKT_PS0_jS0_E7storage, i32 1 monotonic, align 4, !dbg !1072, !amdgpu.no.fine.grained.memory !557, !amdgpu.no.remote.memory !557
  br label %72, !dbg !1072

72:                                               ; preds = %70, %40
  %73 = fsub contract float %67, %65, !dbg !1073
  %74 = fadd contract float %41, %73, !dbg !1074
    #dbg_value(float %74, !203, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1016)
  %75 = mul i32 %2, %46, !dbg !1075
  %76 = add i32 %75, %49, !dbg !1076
  %77 = zext i32 %76 to i64, !dbg !1077
  %78 = getelementptr inbounds nuw float, ptr addrspace(1) %1, i64 %77, !dbg !1077
  store float %65, ptr addrspace(1) %78, align 4, !dbg !1078, !tbaa !752
  %79 = add nuw nsw i32 %42, 256, !dbg !1079
    #dbg_value(i32 %79, !204, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1026)
  %80 = icmp samesign ult i32 %42, 4928, !dbg !1080
  br i1 %80, label %40, label %28, !dbg !1027, !llvm.loop !1081
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z4meanIdEvPKT_PS0_(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1) local_unnamed_addr #2 comdat !dbg !1083 {
    #dbg_value(ptr addrspace(1) %0, !1087, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1089)
    #dbg_value(ptr addrspace(1) %1, !1088, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1089)
  %3 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !1090
  %4 = shl i32 %3, 8, !dbg !1091
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !1092
  %6 = add i32 %4, %5, !dbg !1093
  %7 = zext i32 %6 to i64, !dbg !1094
  %8 = getelementptr inbounds nuw double, ptr addrspace(1) %0, i64 %7, !dbg !1094
  %9 = load double, ptr addrspace(1) %8, align 8, !dbg !1094, !tbaa !385
  %10 = tail call contract fastcc noundef double @_Z9block_sumIdET_S0_(double noundef %9) #11, !dbg !1095
  %11 = fmul contract double %10, 3.906250e-03, !dbg !1096
  %12 = zext i32 %3 to i64, !dbg !1097
  %13 = getelementptr inbounds nuw double, ptr addrspace(1) %1, i64 %12, !dbg !1097
  store double %11, ptr addrspace(1) %13, align 8, !dbg !1098, !tbaa !385
  ret void, !dbg !1099
}

; Function Attrs: convergent mustprogress nofree noinline norecurse nounwind
define internal fastcc noundef double @_Z9block_sumIdET_S0_(double noundef %0) unnamed_addr #3 !dbg !351 {
    #dbg_value(double %0, !355, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1100)
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !1101
  %3 = getelementptr inbounds nuw double, ptr addrspace(3) @_ZZ9block_sumIdET_S0_E7partial, i32 %2, !dbg !1102
  store double %0, ptr addrspace(3) %3, align 8, !dbg !1103, !tbaa !385
    #dbg_value(i32 128, !356, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1104)
  br label %6, !dbg !1105

4:                                                ; preds = %14
  fence syncscope("workgroup") seq_cst, !dbg !1106
  tail call void @llvm.amdgcn.s.barrier(), !dbg !1106
  fence syncscope("workgroup") seq_cst, !dbg !1106
  %5 = load double, ptr addrspace(3) @_ZZ9block_sumIdET_S0_E7partial, align 16, !dbg !1107, !tbaa !385
  ret double %5, !dbg !1108

6:                                                ; preds = %1, %14
  %7 = phi i32 [ 128, %1 ], [ %15, %14 ]
    #dbg_value(i32 %7, !356, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1104)
  fence syncscope("workgroup") seq_cst, !dbg !1109
  tail call void @llvm.amdgcn.s.barrier(), !dbg !1109
  fence syncscope("workgroup") seq_cst, !dbg !1109
  %8 = icmp samesign ult i32 %2, %7, !dbg !1112
  br i1 %8, label %9, label %14, !dbg !1114

9:                                                ; preds = %6
  %10 = getelementptr inbounds nuw double, ptr addrspace(3) %3, i32 %7
  %11 = load double, ptr addrspace(3) %10, align 8, !dbg !1115, !tbaa !385
  %12 = load double, ptr addrspace(3) %3, align 8, !dbg !1116, !tbaa !385
  %13 = fadd contract double %11, %12, !dbg !1116
  store double %13, ptr addrspace(3) %3, align 8, !dbg !1116, !tbaa !385
  br label %14, !dbg !1117

14:                                               ; preds = %6, %9
  %15 = lshr i32 %7, 1, !dbg !1118
    #dbg_value(i32 %15, !356, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1104)
  %16 = icmp eq i32 %15, 0, !dbg !1119
  br i1 %16, label %4, label %6, !dbg !1105, !llvm.loop !1120
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z8varianceIdEvPKT_PS0_(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1) local_unnamed_addr #2 comdat !dbg !1122 {
    #dbg_value(ptr addrspace(1) %0, !1124, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1128)
    #dbg_value(ptr addrspace(1) %1, !1125, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1128)
  %3 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !1129
  %4 = shl i32 %3, 8, !dbg !1130
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !1131
  %6 = add i32 %4, %5, !dbg !1132
  %7 = zext i32 %6 to i64, !dbg !1133
  %8 = getelementptr inbounds nuw double, ptr addrspace(1) %0, i64 %7, !dbg !1133
  %9 = load double, ptr addrspace(1) %8, align 8, !dbg !1133, !tbaa !385
    #dbg_value(double %9, !1126, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1128)
  %10 = tail call contract fastcc noundef double @_Z9block_sumIdET_S0_(double noundef %9) #11, !dbg !1134
  %11 = fmul contract double %10, 3.906250e-03, !dbg !1135
  %12 = fsub contract double %9, %11, !dbg !1136
    #dbg_value(double %12, !1127, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1128)
  %13 = fmul contract double %12, %12, !dbg !1137
  %14 = tail call contract fastcc noundef double @_Z9block_sumIdET_S0_(double noundef %13) #11, !dbg !1138
  %15 = fmul contract double %14, 3.906250e-03, !dbg !1139
  %16 = zext i32 %3 to i64, !dbg !1140
  %17 = getelementptr inbounds nuw double, ptr addrspace(1) %1, i64 %16, !dbg !1140
  store double %15, ptr addrspace(1) %17, align 8, !dbg !1141, !tbaa !385
  ret void, !dbg !1142
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z8integralIdEvPT_(ptr addrspace(1) noundef captures(none) %0) local_unnamed_addr #2 comdat !dbg !1143 {
    #dbg_value(ptr addrspace(1) %0, !1147, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1148)
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !1149
  %3 = zext nneg i32 %2 to i64, !dbg !1150
  %4 = getelementptr inbounds nuw double, ptr addrspace(1) %0, i64 %3, !dbg !1150
  %5 = load double, ptr addrspace(1) %4, align 8, !dbg !1150, !tbaa !385
  %6 = tail call contract fastcc noundef double @_Z10block_scanIdET_S0_(double noundef %5) #11, !dbg !1151
  store double %6, ptr addrspace(1) %4, align 8, !dbg !1152, !tbaa !385
  ret void, !dbg !1153
}

; Function Attrs: convergent mustprogress nofree noinline norecurse nounwind
define internal fastcc noundef double @_Z10block_scanIdET_S0_(double noundef %0) unnamed_addr #3 !dbg !360 {
    #dbg_value(double %0, !362, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1154)
    #dbg_value(i32 0, !363, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1154)
    #dbg_value(i32 1, !364, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1155)
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x()
    #dbg_value(i32 1, !364, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1155)
    #dbg_value(i32 0, !363, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1154)
    #dbg_value(double %0, !362, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1154)
  br label %4, !dbg !1156

3:                                                ; preds = %16
  ret double %17, !dbg !1157

4:                                                ; preds = %1, %16
  %5 = phi i32 [ 1, %1 ], [ %18, %16 ]
  %6 = phi i32 [ 0, %1 ], [ %19, %16 ]
  %7 = phi double [ %0, %1 ], [ %17, %16 ]
    #dbg_value(i32 %5, !364, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1155)
    #dbg_value(i32 %6, !363, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1154)
    #dbg_value(double %7, !362, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1154)
  %8 = getelementptr inbounds nuw [256 x double], ptr addrspace(3) @_ZZ10block_scanIdET_S0_E4sums, i32 %6, !dbg !1158
  %9 = getelementptr inbounds nuw double, ptr addrspace(3) %8, i32 %2, !dbg !1158
  store double %7, ptr addrspace(3) %9, align 8, !dbg !1161, !tbaa !385
  fence syncscope("workgroup") seq_cst, !dbg !1162
  tail call void @llvm.amdgcn.s.barrier(), !dbg !1162
  fence syncscope("workgroup") seq_cst, !dbg !1162
  %10 = icmp samesign ult i32 %2, %5, !dbg !1163
  br i1 %10, label %16, label %11, !dbg !1165

11:                                               ; preds = %4
  %12 = sub nuw nsw i32 %2, %5
  %13 = getelementptr inbounds nuw double, ptr addrspace(3) %8, i32 %12
  %14 = load double, ptr addrspace(3) %13, align 8, !dbg !1166, !tbaa !385
  %15 = fadd contract double %7, %14, !dbg !1167
    #dbg_value(double %15, !362, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1154)
  br label %16, !dbg !1168

16:                                               ; preds = %4, %11
  %17 = phi double [ %15, %11 ], [ %7, %4 ]
    #dbg_value(double %17, !362, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1154)
  %18 = shl nuw nsw i32 %5, 1, !dbg !1169
    #dbg_value(i32 %18, !364, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1155)
  %19 = xor i32 %6, 1, !dbg !1170
    #dbg_value(i32 %19, !363, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1154)
  %20 = icmp samesign ult i32 %5, 128, !dbg !1171
  br i1 %20, label %4, label %3, !dbg !1156, !llvm.loop !1172
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z16cumulative_shareIdEvPT_(ptr addrspace(1) noundef captures(none) %0) local_unnamed_addr #2 comdat !dbg !1174 {
    #dbg_value(ptr addrspace(1) %0, !1176, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1178)
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !1179
  %3 = zext nneg i32 %2 to i64, !dbg !1180
  %4 = getelementptr inbounds nuw double, ptr addrspace(1) %0, i64 %3, !dbg !1180
  %5 = load double, ptr addrspace(1) %4, align 8, !dbg !1180, !tbaa !385
    #dbg_value(double %5, !1177, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1178)
  %6 = tail call contract fastcc noundef double @_Z10block_scanIdET_S0_(double noundef %5) #11, !dbg !1181
  %7 = fmul contract double %6, 2.550000e+02, !dbg !1182
  %8 = tail call contract fastcc noundef double @_Z9block_sumIdET_S0_(double noundef %5) #11, !dbg !1183
  %9 = fdiv contract double %7, %8, !dbg !1184
  store double %9, ptr addrspace(1) %4, align 8, !dbg !1185, !tbaa !385
  ret void, !dbg !1186
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define protected amdgpu_kernel void @_Z4gainIdEvPT_S0_(ptr addrspace(1) noundef captures(none) %0, double noundef %1) local_unnamed_addr #4 comdat !dbg !1187 {
    #dbg_value(ptr addrspace(1) %0, !1191, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1193)
    #dbg_value(double %1, !1192, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1193)
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !1194
  %4 = zext nneg i32 %3 to i64, !dbg !1195
  %5 = getelementptr inbounds nuw double, ptr addrspace(1) %0, i64 %4, !dbg !1195
  %6 = load double, ptr addrspace(1) %5, align 8, !dbg !1196, !tbaa !385
  %7 = fmul contract double %1, %6, !dbg !1196
  store double %7, ptr addrspace(1) %5, align 8, !dbg !1196, !tbaa !385
  ret void, !dbg !1197
}

; Function Attrs: mustprogress nofree norecurse nounwind willreturn
define protected amdgpu_kernel void @_Z5clampIdEvPT_S0_(ptr addrspace(1) noundef captures(none) %0, double noundef %1) local_unnamed_addr #5 comdat !dbg !1198 {
    #dbg_value(ptr addrspace(1) %0, !1200, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1202)
    #dbg_value(double %1, !1201, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1202)
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !1203
  %4 = zext nneg i32 %3 to i64, !dbg !1204
  %5 = getelementptr inbounds nuw double, ptr addrspace(1) %0, i64 %4, !dbg !1204
  %6 = load double, ptr addrspace(1) %5, align 8, !dbg !1204, !tbaa !385
  %7 = tail call contract fastcc noundef double @_Z9plausibleIdET_S0_S0_j(double noundef %6, double noundef %1, i32 noundef %3) #12, !dbg !1205
  store double %7, ptr addrspace(1) %5, align 8, !dbg !1206, !tbaa !385
  ret void, !dbg !1207
}

; Function Attrs: mustprogress nofree noinline norecurse nounwind willreturn
define internal fastcc noundef double @_Z9plausibleIdET_S0_S0_j(double noundef %0, double noundef %1, i32 noundef %2) unnamed_addr #0 !dbg !1208 {
    #dbg_value(double %0, !1212, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1215)
    #dbg_value(double %1, !1213, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1215)
    #dbg_value(i32 %2, !1214, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1215)
  %4 = fcmp contract ogt double %0, %1, !dbg !1216
  br i1 %4, label %5, label %6, !dbg !1218

5:                                                ; preds = %3
  tail call fastcc void @_Z6recordddj(double noundef %0, double noundef %1, i32 noundef %2) #12, !dbg !1219
  br label %6, !dbg !1219

6:                                                ; preds = %5, %3
  %7 = phi double [ %1, %5 ], [ %0, %3 ], !dbg !1220
  ret double %7, !dbg !1221
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z9histogramIdLj256EEvPKT_Pjj(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef captures(none) %1, i32 noundef %2) local_unnamed_addr #6 comdat !dbg !224 {
    #dbg_value(ptr addrspace(1) %0, !230, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1222)
    #dbg_value(ptr addrspace(1) %1, !231, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1222)
    #dbg_value(i32 %2, !232, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1222)
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !1223
    #dbg_value(i32 %4, !233, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1224)
  %5 = icmp samesign ult i32 %4, 256, !dbg !1225
  br i1 %5, label %6, label %8, !dbg !1227

6:                                                ; preds = %3
    #dbg_value(i32 %4, !233, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1224)
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIdLj256EEvPKT_PjjE4bins, i32 %4, !dbg !1228
  store i32 0, ptr addrspace(3) %7, align 4, !dbg !1229, !tbaa !374
    #dbg_value(i32 %4, !233, !DIExpression(DW_OP_constu, 256, DW_OP_or, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !1224)
  br label %8, !dbg !1230

8:                                                ; preds = %6, %3
  fence syncscope("workgroup") seq_cst, !dbg !1230
  tail call void @llvm.amdgcn.s.barrier(), !dbg !1230
  fence syncscope("workgroup") seq_cst, !dbg !1230
    #dbg_value(i32 %4, !235, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1231)
  %9 = icmp ult i32 %4, %2, !dbg !1232
  br i1 %9, label %17, label %10, !dbg !1234

10:                                               ; preds = %17, %8
  fence syncscope("workgroup") seq_cst, !dbg !1235
  tail call void @llvm.amdgcn.s.barrier(), !dbg !1235
  fence syncscope("workgroup") seq_cst, !dbg !1235
    #dbg_value(i32 %4, !237, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1236)
  br i1 %5, label %11, label %28, !dbg !1237

11:                                               ; preds = %10
    #dbg_value(i32 %4, !237, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1236)
  %12 = zext nneg i32 %4 to i64, !dbg !1238
  %13 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %12, !dbg !1238
  %14 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIdLj256EEvPKT_PjjE4bins, i32 %4, !dbg !1240
  %15 = load i32, ptr addrspace(3) %14, align 4, !dbg !1240, !tbaa !374
  %16 = atomicrmw add ptr addrspace(1) %13, i32 %15 monotonic, align 4, !dbg !1241, !amdgpu.no.fine.grained.memory !557, !amdgpu.no.remote.memory !557
    #dbg_value(i32 %4, !237, !DIExpression(DW_OP_constu, 256, DW_OP_or, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !1236)
  br label %28, !dbg !1242

17:                                               ; preds = %8, %17
  %18 = phi i32 [ %26, %17 ], [ %4, %8 ]
    #dbg_value(i32 %18, !235, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1231)
  %19 = zext i32 %18 to i64, !dbg !1243
  %20 = getelementptr inbounds nuw double, ptr addrspace(1) %0, i64 %19, !dbg !1243
  %21 = load double, ptr addrspace(1) %20, align 8, !dbg !1243, !tbaa !385
  %22 = fptoui double %21 to i32, !dbg !1243
  %23 = and i32 %22, 255, !dbg !1244
  %24 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIdLj256EEvPKT_PjjE4bins, i32 %23, !dbg !1245
  %25 = atomicrmw add ptr addrspace(3) %24, i32 1 monotonic, align 4, !dbg !1246, !amdgpu.no.fine.grained.memory !557, !amdgpu.no.remote.memory !557
  %26 = add i32 %18, 256, !dbg !1247
    #dbg_value(i32 %26, !235, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1231)
  %27 = icmp ult i32 %26, %2, !dbg !1232
  br i1 %27, label %17, label %10, !dbg !1234, !llvm.loop !1248

28:                                               ; preds = %11, %10
  ret void, !dbg !1242
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z9histogramIdLj4096EEvPKT_Pjj(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef captures(none) %1, i32 noundef %2) local_unnamed_addr #6 comdat !dbg !243 {
    #dbg_value(ptr addrspace(1) %0, !245, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1250)
    #dbg_value(ptr addrspace(1) %1, !246, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1250)
    #dbg_value(i32 %2, !247, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1250)
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !1251
    #dbg_value(i32 %4, !248, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1252)
  br label %7, !dbg !1253

5:                                                ; preds = %7
  fence syncscope("workgroup") seq_cst, !dbg !1254
  tail call void @llvm.amdgcn.s.barrier(), !dbg !1254
  fence syncscope("workgroup") seq_cst, !dbg !1254
    #dbg_value(i32 %4, !250, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1255)
  %6 = icmp ult i32 %4, %2, !dbg !1256
  br i1 %6, label %13, label %12, !dbg !1258

7:                                                ; preds = %3, %7
  %8 = phi i32 [ %4, %3 ], [ %10, %7 ]
    #dbg_value(i32 %8, !248, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1252)
  %9 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIdLj4096EEvPKT_PjjE4bins, i32 %8, !dbg !1259
  store i32 0, ptr addrspace(3) %9, align 4, !dbg !1261, !tbaa !374
  %10 = add nuw nsw i32 %8, 256, !dbg !1262
    #dbg_value(i32 %10, !248, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1252)
  %11 = icmp samesign ult i32 %8, 3840, !dbg !1263
  br i1 %11, label %7, label %5, !dbg !1253, !llvm.loop !1264

12:                                               ; preds = %13, %5
  fence syncscope("workgroup") seq_cst, !dbg !1266
  tail call void @llvm.amdgcn.s.barrier(), !dbg !1266
  fence syncscope("workgroup") seq_cst, !dbg !1266
    #dbg_value(i32 %4, !252, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1267)
  br label %25, !dbg !1268

13:                                               ; preds = %5, %13
  %14 = phi i32 [ %22, %13 ], [ %4, %5 ]
    #dbg_value(i32 %14, !250, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1255)
  %15 = zext i32 %14 to i64, !dbg !1269
  %16 = getelementptr inbounds nuw double, ptr addrspace(1) %0, i64 %15, !dbg !1269
  %17 = load double, ptr addrspace(1) %16, align 8, !dbg !1269, !tbaa !385
  %18 = fptoui double %17 to i32, !dbg !1269
  %19 = and i32 %18, 4095, !dbg !1270
  %20 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIdLj4096EEvPKT_PjjE4bins, i32 %19, !dbg !1271
  %21 = atomicrmw add ptr addrspace(3) %20, i32 1 monotonic, align 4, !dbg !1272, !amdgpu.no.fine.grained.memory !557, !amdgpu.no.remote.memory !557
  %22 = add i32 %14, 256, !dbg !1273
    #dbg_value(i32 %22, !250, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1255)
  %23 = icmp ult i32 %22, %2, !dbg !1256
  br i1 %23, label %13, label %12, !dbg !1258, !llvm.loop !1274

24:                                               ; preds = %25
  ret void, !dbg !1276

25:                                               ; preds = %12, %25
  %26 = phi i32 [ %4, %12 ], [ %32, %25 ]
    #dbg_value(i32 %26, !252, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1267)
  %27 = zext nneg i32 %26 to i64, !dbg !1277
  %28 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %27, !dbg !1277
  %29 = getelementptr inbounds nuw i32, ptr addrspace(3) @_ZZ9histogramIdLj4096EEvPKT_PjjE4bins, i32 %26, !dbg !1279
  %30 = load i32, ptr addrspace(3) %29, align 4, !dbg !1279, !tbaa !374
  %31 = atomicrmw add ptr addrspace(1) %28, i32 %30 monotonic, align 4, !dbg !1280, !amdgpu.no.fine.grained.memory !557, !amdgpu.no.remote.memory !557
  %32 = add nuw nsw i32 %26, 256, !dbg !1281
    #dbg_value(i32 %32, !252, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1267)
  %33 = icmp samesign ult i32 %26, 3840, !dbg !1282
  br i1 %33, label %25, label %24, !dbg !1268, !llvm.loop !1283
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z9transposeIdEvPKT_PS0_j(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1, i32 noundef %2) local_unnamed_addr #6 comdat !dbg !257 {
    #dbg_value(ptr addrspace(1) %0, !262, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1285)
    #dbg_value(ptr addrspace(1) %1, !263, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1285)
    #dbg_value(i32 %2, !264, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1285)
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !1286
    #dbg_value(i32 %4, !265, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1287)
  %5 = and i32 %4, 31, !dbg !1288
  %6 = getelementptr inbounds nuw double, ptr addrspace(3) @_ZZ9transposeIdEvPKT_PS0_jE4tile, i32 %5, !dbg !1288
  br label %9, !dbg !1288

7:                                                ; preds = %9
  fence syncscope("workgroup") seq_cst, !dbg !1289
  tail call void @llvm.amdgcn.s.barrier(), !dbg !1289
  fence syncscope("workgroup") seq_cst, !dbg !1289
    #dbg_value(i32 %4, !267, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1290)
  %8 = getelementptr inbounds nuw [33 x double], ptr addrspace(3) @_ZZ9transposeIdEvPKT_PS0_jE4tile, i32 %5
  br label %21, !dbg !1291

9:                                                ; preds = %3, %9
  %10 = phi i32 [ %4, %3 ], [ %18, %9 ]
    #dbg_value(i32 %10, !265, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1287)
  %11 = lshr i32 %10, 5, !dbg !1292
  %12 = mul i32 %11, %2, !dbg !1294
  %13 = add i32 %12, %5, !dbg !1295
  %14 = zext i32 %13 to i64, !dbg !1296
  %15 = getelementptr inbounds nuw double, ptr addrspace(1) %0, i64 %14, !dbg !1296
  %16 = load double, ptr addrspace(1) %15, align 8, !dbg !1296, !tbaa !385
  %17 = getelementptr inbounds nuw [33 x double], ptr addrspace(3) %6, i32 %11, !dbg !1297
  store double %16, ptr addrspace(3) %17, align 8, !dbg !1298, !tbaa !385
  %18 = add nuw nsw i32 %10, 256, !dbg !1299
    #dbg_value(i32 %18, !265, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1287)
  %19 = icmp samesign ult i32 %10, 768, !dbg !1300
  br i1 %19, label %9, label %7, !dbg !1288, !llvm.loop !1301

20:                                               ; preds = %21
  ret void, !dbg !1303

21:                                               ; preds = %7, %21
  %22 = phi i32 [ %4, %7 ], [ %30, %21 ]
    #dbg_value(i32 %22, !267, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1290)
  %23 = lshr i32 %22, 5, !dbg !1304
  %24 = getelementptr inbounds nuw double, ptr addrspace(3) %8, i32 %23, !dbg !1306
  %25 = load double, ptr addrspace(3) %24, align 8, !dbg !1306, !tbaa !385
  %26 = mul i32 %23, %2, !dbg !1307
  %27 = add i32 %26, %5, !dbg !1308
  %28 = zext i32 %27 to i64, !dbg !1309
  %29 = getelementptr inbounds nuw double, ptr addrspace(1) %1, i64 %28, !dbg !1309
  store double %25, ptr addrspace(1) %29, align 8, !dbg !1310, !tbaa !385
  %30 = add nuw nsw i32 %22, 256, !dbg !1311
    #dbg_value(i32 %30, !267, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1290)
  %31 = icmp samesign ult i32 %22, 768, !dbg !1312
  br i1 %31, label %21, label %20, !dbg !1291, !llvm.loop !1313
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z8convolveIdEvPKT_PKdPS0_j(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef readonly captures(none) %1, ptr addrspace(1) noundef writeonly captures(none) %2, i32 noundef %3) local_unnamed_addr #6 comdat !dbg !1315 {
    #dbg_value(ptr addrspace(1) %0, !1319, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1328)
    #dbg_value(ptr addrspace(1) %1, !1320, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1328)
    #dbg_value(ptr addrspace(1) %2, !1321, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1328)
    #dbg_value(i32 %3, !1322, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1328)
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !1329
    #dbg_value(i32 %5, !1323, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1330)
  %6 = icmp ult i32 %5, %3, !dbg !1331
  br i1 %6, label %9, label %7, !dbg !1333

7:                                                ; preds = %9, %4
  fence syncscope("workgroup") seq_cst, !dbg !1334
  tail call void @llvm.amdgcn.s.barrier(), !dbg !1334
  fence syncscope("workgroup") seq_cst, !dbg !1334
    #dbg_value(double 0.000000e+00, !1325, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1328)
    #dbg_value(i32 0, !1326, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1335)
  %8 = icmp eq i32 %3, 0, !dbg !1336
  br i1 %8, label %17, label %21, !dbg !1338

9:                                                ; preds = %4, %9
  %10 = phi i32 [ %15, %9 ], [ %5, %4 ]
    #dbg_value(i32 %10, !1323, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1330)
  %11 = zext i32 %10 to i64, !dbg !1339
  %12 = getelementptr inbounds nuw double, ptr addrspace(1) %1, i64 %11, !dbg !1339
  %13 = load double, ptr addrspace(1) %12, align 8, !dbg !1339, !tbaa !385
  %14 = getelementptr inbounds double, ptr addrspace(3) @taps, i32 %10, !dbg !1340
  store double %13, ptr addrspace(3) %14, align 8, !dbg !1341, !tbaa !385
  %15 = add i32 %10, 256, !dbg !1342
    #dbg_value(i32 %15, !1323, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1330)
  %16 = icmp ult i32 %15, %3, !dbg !1331
  br i1 %16, label %9, label %7, !dbg !1333, !llvm.loop !1343

17:                                               ; preds = %21, %7
  %18 = phi double [ 0.000000e+00, %7 ], [ %31, %21 ], !dbg !1328
    #dbg_value(ptr addrspace(1) %2, !1321, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1328)
    #dbg_value(ptr addrspace(1) %2, !1321, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1328)
  %19 = zext nneg i32 %5 to i64, !dbg !1345
  %20 = getelementptr inbounds nuw double, ptr addrspace(1) %2, i64 %19, !dbg !1345
  store double %18, ptr addrspace(1) %20, align 8, !dbg !1346, !tbaa !385
  ret void, !dbg !1347

21:                                               ; preds = %7, %21
  %22 = phi i32 [ %32, %21 ], [ 0, %7 ]
  %23 = phi double [ %31, %21 ], [ 0.000000e+00, %7 ]
    #dbg_value(i32 %22, !1326, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1335)
    #dbg_value(double %23, !1325, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1328)
  %24 = getelementptr inbounds double, ptr addrspace(3) @taps, i32 %22, !dbg !1348
  %25 = load double, ptr addrspace(3) %24, align 8, !dbg !1348, !tbaa !385
  %26 = add i32 %22, %5, !dbg !1349
  %27 = zext i32 %26 to i64, !dbg !1350
  %28 = getelementptr inbounds nuw double, ptr addrspace(1) %0, i64 %27, !dbg !1350
  %29 = load double, ptr addrspace(1) %28, align 8, !dbg !1350, !tbaa !385
  %30 = fmul contract double %25, %29, !dbg !1351
  %31 = fadd contract double %23, %30, !dbg !1352
    #dbg_value(double %31, !1325, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1328)
  %32 = add nuw i32 %22, 1, !dbg !1353
    #dbg_value(i32 %32, !1326, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1335)
  %33 = icmp eq i32 %32, %3, !dbg !1336
  br i1 %33, label %17, label %21, !dbg !1338, !llvm.loop !1354
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z7denoiseIdEvPKT_PS0_jS0_(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1, i32 noundef %2, double noundef %3) local_unnamed_addr #7 comdat !dbg !273 {
    #dbg_value(ptr addrspace(1) %0, !277, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1356)
    #dbg_value(ptr addrspace(1) %1, !278, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1356)
    #dbg_value(i32 %2, !279, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1356)
    #dbg_value(double %3, !280, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1356)
    #dbg_value(i32 72, !281, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1356)
    #dbg_value(i32 80, !282, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1356)
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !1357
  %6 = icmp eq i32 %5, 0, !dbg !1359
  br i1 %6, label %8, label %7, !dbg !1357

7:                                                ; preds = %8, %4
  br label %10, !dbg !1360

8:                                                ; preds = %4
  store i32 0, ptr addrspace(3) @_ZZ7denoiseIdEvPKT_PS0_jS0_E7storage, align 8, !dbg !1361, !tbaa !1362
  br label %7, !dbg !1364

9:                                                ; preds = %10
  fence syncscope("workgroup") seq_cst, !dbg !1365
  tail call void @llvm.amdgcn.s.barrier(), !dbg !1365
  fence syncscope("workgroup") seq_cst, !dbg !1365
    #dbg_value(double 0.000000e+00, !285, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1356)
    #dbg_value(i32 %5, !286, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1366)
  br label %40, !dbg !1367

10:                                               ; preds = %7, %10
  %11 = phi i32 [ %26, %10 ], [ %5, %7 ]
    #dbg_value(i32 %11, !283, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1368)
  %12 = trunc nuw nsw i32 %11 to i16, !dbg !1369
  %13 = udiv i16 %12, 80, !dbg !1369
  %14 = zext nneg i16 %13 to i32, !dbg !1369
  %15 = mul i32 %2, %14, !dbg !1371
  %16 = mul i16 %13, 80, !dbg !1372
  %17 = sub i16 %12, %16, !dbg !1372
  %18 = zext nneg i16 %17 to i32, !dbg !1372
  %19 = add i32 %15, %18, !dbg !1373
  %20 = zext i32 %19 to i64, !dbg !1374
  %21 = getelementptr inbounds nuw double, ptr addrspace(1) %0, i64 %20, !dbg !1374
  %22 = load double, ptr addrspace(1) %21, align 8, !dbg !1374, !tbaa !385
  %23 = tail call contract fastcc noundef double @_Z9plausibleIdET_S0_S0_j(double noundef %22, double noundef %3, i32 noundef %11) #12, !dbg !1375
  %24 = getelementptr inbounds nuw [80 x double], ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @_ZZ7denoiseIdEvPKT_PS0_jS0_E7storage, i32 8), i32 %14, !dbg !1376
  %25 = getelementptr inbounds nuw double, ptr addrspace(3) %24, i32 %18, !dbg !1376
  store double %23, ptr addrspace(3) %25, align 8, !dbg !1377, !tbaa !695
  %26 = add nuw nsw i32 %11, 256, !dbg !1378
    #dbg_value(i32 %26, !283, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1368)
  %27 = icmp samesign ult i32 %11, 6144, !dbg !1379
  br i1 %27, label %10, label %9, !dbg !1360, !llvm.loop !1380

28:                                               ; preds = %72
  fence syncscope("workgroup") seq_cst, !dbg !1382
  tail call void @llvm.amdgcn.s.barrier(), !dbg !1382
  fence syncscope("workgroup") seq_cst, !dbg !1382
  %29 = getelementptr inbounds nuw double, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @_ZZ7denoiseIdEvPKT_PS0_jS0_E7storage, i32 8), i32 %5, !dbg !1383
  store double %74, ptr addrspace(3) %29, align 8, !dbg !1384, !tbaa !695
  fence syncscope("workgroup") seq_cst, !dbg !1385
  tail call void @llvm.amdgcn.s.barrier(), !dbg !1385
  fence syncscope("workgroup") seq_cst, !dbg !1385
  %30 = xor i32 %5, 1, !dbg !1386
  %31 = getelementptr inbounds nuw double, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @_ZZ7denoiseIdEvPKT_PS0_jS0_E7storage, i32 8), i32 %30, !dbg !1387
  %32 = load double, ptr addrspace(3) %31, align 8, !dbg !1387, !tbaa !695
  %33 = tail call contract fastcc noundef double @_Z9block_sumIdET_S0_(double noundef %32) #11, !dbg !1388
  %34 = load i32, ptr addrspace(3) @_ZZ7denoiseIdEvPKT_PS0_jS0_E7storage, align 8, !dbg !1389, !tbaa !1362
  %35 = uitofp i32 %34 to double, !dbg !1390
  %36 = fadd contract double %33, %35, !dbg !1391
  %37 = mul i32 %2, 72, !dbg !1392
  %38 = zext i32 %37 to i64, !dbg !1393
  %39 = getelementptr inbounds nuw double, ptr addrspace(1) %1, i64 %38, !dbg !1393
  store double %36, ptr addrspace(1) %39, align 8, !dbg !1394, !tbaa !385
  ret void, !dbg !1395

40:                                               ; preds = %9, %72
  %41 = phi double [ 0.000000e+00, %9 ], [ %74, %72 ]
  %42 = phi i32 [ %5, %9 ], [ %79, %72 ]
    #dbg_value(double %41, !285, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1356)
    #dbg_value(i32 %42, !286, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1366)
  %43 = trunc nuw nsw i32 %42 to i16, !dbg !1396
  %44 = freeze i16 %43, !dbg !1396
  %45 = udiv i16 %44, 72, !dbg !1396
  %46 = zext nneg i16 %45 to i32, !dbg !1396
    #dbg_value(i32 %46, !288, !DIExpression(DW_OP_plus_uconst, 4, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !1397)
  %47 = mul i16 %45, 72, !dbg !1398
  %48 = sub i16 %44, %47, !dbg !1398
  %49 = zext nneg i16 %48 to i32, !dbg !1398
  %50 = add nuw nsw i32 %49, 4, !dbg !1399
    #dbg_value(i32 %50, !291, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1397)
  %51 = getelementptr inbounds nuw [80 x double], ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @_ZZ7denoiseIdEvPKT_PS0_jS0_E7storage, i32 8), i32 %46, !dbg !1400
  %52 = getelementptr inbounds nuw double, ptr addrspace(3) %51, i32 %50, !dbg !1400
  %53 = load double, ptr addrspace(3) %52, align 8, !dbg !1400, !tbaa !695
  %54 = getelementptr inbounds nuw i8, ptr addrspace(3) %51, i32 5120, !dbg !1401
  %55 = getelementptr inbounds nuw double, ptr addrspace(3) %54, i32 %50, !dbg !1401
  %56 = load double, ptr addrspace(3) %55, align 8, !dbg !1401, !tbaa !695
  %57 = fadd contract double %53, %56, !dbg !1402
  %58 = getelementptr inbounds nuw i8, ptr addrspace(3) %51, i32 2560, !dbg !1403
  %59 = getelementptr inbounds nuw double, ptr addrspace(3) %58, i32 %49, !dbg !1403
  %60 = load double, ptr addrspace(3) %59, align 8, !dbg !1403, !tbaa !695
  %61 = fadd contract double %57, %60, !dbg !1404
  %62 = getelementptr inbounds nuw i8, ptr addrspace(3) %59, i32 64, !dbg !1405
  %63 = load double, ptr addrspace(3) %62, align 8, !dbg !1405, !tbaa !695
  %64 = fadd contract double %61, %63, !dbg !1406
  %65 = fmul contract double %64, 2.500000e-01, !dbg !1407
    #dbg_value(double %65, !292, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1397)
  %66 = getelementptr inbounds nuw double, ptr addrspace(3) %58, i32 %50, !dbg !1408
  %67 = load double, ptr addrspace(3) %66, align 8, !dbg !1408, !tbaa !695
  %68 = fmul contract double %65, 2.000000e+00, !dbg !1410
  %69 = fcmp contract ogt double %67, %68, !dbg !1411
  br i1 %69, label %70, label %72, !dbg !1411

70:                                               ; preds = %40
  %71 = atomicrmw add ptr addrspace(3) @_ZZ7denoiseIdEvPKT_PS0_jS0_E7storage, i32 1 monotonic, align 4, !dbg !1412, !amdgpu.no.fine.grained.memory !557, !amdgpu.no.remote.memory !557
  br label %72, !dbg !1412

72:                                               ; preds = %70, %40
  %73 = fsub contract double %67, %65, !dbg !1413
  %74 = fadd contract double %41, %73, !dbg !1414
    #dbg_value(double %74, !285, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1356)
  %75 = mul i32 %2, %46, !dbg !1415
  %76 = add i32 %75, %49, !dbg !1416
  %77 = zext i32 %76 to i64, !dbg !1417
  %78 = getelementptr inbounds nuw double, ptr addrspace(1) %1, i64 %77, !dbg !1417
  store double %65, ptr addrspace(1) %78, align 8, !dbg !1418, !tbaa !385
  %79 = add nuw nsw i32 %42, 256, !dbg !1419
    #dbg_value(i32 %79, !286, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !1366)
  %80 = icmp samesign ult i32 %42, 4928, !dbg !1420
  br i1 %80, label %40, label %28, !dbg !1367, !llvm.loop !1421
}

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #8

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #9

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p1.p3.i64(ptr addrspace(1) noalias writeonly captures(none), ptr addrspace(3) noalias readonly captures(none), i64, i1 immarg) #10

attributes #0 = { mustprogress nofree noinline norecurse nounwind willreturn "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nofree norecurse nounwind "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #3 = { convergent mustprogress nofree noinline norecurse nounwind "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #4 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #5 = { mustprogress nofree norecurse nounwind willreturn "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #6 = { convergent mustprogress nofree norecurse nounwind "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #7 = { convergent mustprogress nofree norecurse nounwind "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #8 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #9 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #10 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #11 = { convergent nounwind }
attributes #12 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!367, !368, !369, !370, !371, !372}
!llvm.ident = !{!373}
!llvm.errno.tbaa = !{!374}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "last_event", scope: !2, file: !3, line: 39, type: !30, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !4, globals: !19, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "imaging.hip", directory: ".", checksumkind: CSK_MD5, checksum: "f25ca0c6aeb520480ee3b159c0fbb911")
!4 = !{!5, !6, !7, !8, !9}
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!7 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!8 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!9 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "dim3", file: !10, line: 18, size: 96, flags: DIFlagTypePassByValue | DIFlagNonTrivial, elements: !11, identifier: "_ZTS4dim3")
!10 = !DIFile(filename: "../ldsviz/inputs/include/hip/hip_runtime.h", directory: ".", checksumkind: CSK_MD5, checksum: "7c3d0985d159bdd0866c9f22003ab892")
!11 = !{!12, !13, !14, !15}
!12 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !9, file: !10, line: 19, baseType: !6, size: 32)
!13 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !9, file: !10, line: 19, baseType: !6, size: 32, offset: 32)
!14 = !DIDerivedType(tag: DW_TAG_member, name: "z", scope: !9, file: !10, line: 19, baseType: !6, size: 32, offset: 64)
!15 = !DISubprogram(name: "dim3", linkageName: "_ZN4dim3C4Ejjj", scope: !9, file: !10, line: 20, type: !16, scopeLine: 20, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!16 = !DISubroutineType(types: !17)
!17 = !{null, !18, !6, !6, !6}
!18 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer, dwarfAddressSpace: 1)
!19 = !{!0, !20, !40, !43, !67, !85, !104, !140, !159, !173, !189, !222, !241, !255, !271, !304, !311, !320, !331, !340, !349, !358}
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!21 = distinct !DIGlobalVariable(name: "journal", scope: !22, file: !3, line: 42, type: !29, isLocal: true, isDefinition: true)
!22 = distinct !DISubprogram(name: "record", linkageName: "_Z6recordddj", scope: !3, file: !3, line: 41, type: !23, scopeLine: 41, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !25)
!23 = !DISubroutineType(types: !24)
!24 = !{null, !8, !8, !6}
!25 = !{!26, !27, !28}
!26 = !DILocalVariable(name: "value", arg: 1, scope: !22, file: !3, line: 41, type: !8)
!27 = !DILocalVariable(name: "bound", arg: 2, scope: !22, file: !3, line: 41, type: !8)
!28 = !DILocalVariable(name: "slot", arg: 3, scope: !22, file: !3, line: 41, type: !6)
!29 = !DICompositeType(tag: DW_TAG_array_type, baseType: !30, size: 131072, elements: !38)
!30 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Event", file: !3, line: 38, size: 256, flags: DIFlagTypePassByValue, elements: !31, identifier: "_ZTS5Event")
!31 = !{!32, !33, !34, !35, !36}
!32 = !DIDerivedType(tag: DW_TAG_member, name: "value", scope: !30, file: !3, line: 38, baseType: !8, size: 64)
!33 = !DIDerivedType(tag: DW_TAG_member, name: "bound", scope: !30, file: !3, line: 38, baseType: !8, size: 64, offset: 64)
!34 = !DIDerivedType(tag: DW_TAG_member, name: "thread", scope: !30, file: !3, line: 38, baseType: !6, size: 32, offset: 128)
!35 = !DIDerivedType(tag: DW_TAG_member, name: "group", scope: !30, file: !3, line: 38, baseType: !6, size: 32, offset: 160)
!36 = !DIDerivedType(tag: DW_TAG_member, name: "stamp", scope: !30, file: !3, line: 38, baseType: !37, size: 64, offset: 192)
!37 = !DIBasicType(name: "unsigned long long", size: 64, encoding: DW_ATE_unsigned)
!38 = !{!39}
!39 = !DISubrange(count: 512)
!40 = !DIGlobalVariableExpression(var: !41, expr: !DIExpression(DW_OP_constu, 256, DW_OP_stack_value))
!41 = distinct !DIGlobalVariable(name: "THREADS", scope: !2, file: !3, line: 6, type: !42, isLocal: true, isDefinition: true)
!42 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !6)
!43 = !DIGlobalVariableExpression(var: !44, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!44 = distinct !DIGlobalVariable(name: "bins", scope: !45, file: !3, line: 77, type: !64, isLocal: false, isDefinition: true)
!45 = distinct !DISubprogram(name: "histogram<int, 256U>", linkageName: "_Z9histogramIiLj256EEvPKT_Pjj", scope: !3, file: !3, line: 76, type: !46, scopeLine: 76, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !61, retainedNodes: !51)
!46 = !DISubroutineType(types: !47)
!47 = !{null, !48, !50, !6}
!48 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !49, size: 64, dwarfAddressSpace: 1)
!49 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !5)
!50 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64, dwarfAddressSpace: 1)
!51 = !{!52, !53, !54, !55, !57, !59}
!52 = !DILocalVariable(name: "in", arg: 1, scope: !45, file: !3, line: 76, type: !48)
!53 = !DILocalVariable(name: "out", arg: 2, scope: !45, file: !3, line: 76, type: !50)
!54 = !DILocalVariable(name: "count", arg: 3, scope: !45, file: !3, line: 76, type: !6)
!55 = !DILocalVariable(name: "i", scope: !56, file: !3, line: 78, type: !6)
!56 = distinct !DILexicalBlock(scope: !45, file: !3, line: 78, column: 3)
!57 = !DILocalVariable(name: "i", scope: !58, file: !3, line: 80, type: !6)
!58 = distinct !DILexicalBlock(scope: !45, file: !3, line: 80, column: 3)
!59 = !DILocalVariable(name: "i", scope: !60, file: !3, line: 82, type: !6)
!60 = distinct !DILexicalBlock(scope: !45, file: !3, line: 82, column: 3)
!61 = !{!62, !63}
!62 = !DITemplateTypeParameter(name: "T", type: !5)
!63 = !DITemplateValueParameter(name: "BINS", type: !6, value: i32 256)
!64 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 8192, elements: !65)
!65 = !{!66}
!66 = !DISubrange(count: 256)
!67 = !DIGlobalVariableExpression(var: !68, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!68 = distinct !DIGlobalVariable(name: "bins", scope: !69, file: !3, line: 77, type: !82, isLocal: false, isDefinition: true)
!69 = distinct !DISubprogram(name: "histogram<int, 4096U>", linkageName: "_Z9histogramIiLj4096EEvPKT_Pjj", scope: !3, file: !3, line: 76, type: !46, scopeLine: 76, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !80, retainedNodes: !70)
!70 = !{!71, !72, !73, !74, !76, !78}
!71 = !DILocalVariable(name: "in", arg: 1, scope: !69, file: !3, line: 76, type: !48)
!72 = !DILocalVariable(name: "out", arg: 2, scope: !69, file: !3, line: 76, type: !50)
!73 = !DILocalVariable(name: "count", arg: 3, scope: !69, file: !3, line: 76, type: !6)
!74 = !DILocalVariable(name: "i", scope: !75, file: !3, line: 78, type: !6)
!75 = distinct !DILexicalBlock(scope: !69, file: !3, line: 78, column: 3)
!76 = !DILocalVariable(name: "i", scope: !77, file: !3, line: 80, type: !6)
!77 = distinct !DILexicalBlock(scope: !69, file: !3, line: 80, column: 3)
!78 = !DILocalVariable(name: "i", scope: !79, file: !3, line: 82, type: !6)
!79 = distinct !DILexicalBlock(scope: !69, file: !3, line: 82, column: 3)
!80 = !{!62, !81}
!81 = !DITemplateValueParameter(name: "BINS", type: !6, value: i32 4096)
!82 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 131072, elements: !83)
!83 = !{!84}
!84 = !DISubrange(count: 4096)
!85 = !DIGlobalVariableExpression(var: !86, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!86 = distinct !DIGlobalVariable(name: "tile", scope: !87, file: !3, line: 86, type: !100, isLocal: false, isDefinition: true)
!87 = distinct !DISubprogram(name: "transpose<int>", linkageName: "_Z9transposeIiEvPKT_PS0_j", scope: !3, file: !3, line: 85, type: !88, scopeLine: 85, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !99, retainedNodes: !91)
!88 = !DISubroutineType(types: !89)
!89 = !{null, !48, !90, !6}
!90 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64, dwarfAddressSpace: 1)
!91 = !{!92, !93, !94, !95, !97}
!92 = !DILocalVariable(name: "in", arg: 1, scope: !87, file: !3, line: 85, type: !48)
!93 = !DILocalVariable(name: "out", arg: 2, scope: !87, file: !3, line: 85, type: !90)
!94 = !DILocalVariable(name: "pitch", arg: 3, scope: !87, file: !3, line: 85, type: !6)
!95 = !DILocalVariable(name: "i", scope: !96, file: !3, line: 87, type: !6)
!96 = distinct !DILexicalBlock(scope: !87, file: !3, line: 87, column: 3)
!97 = !DILocalVariable(name: "i", scope: !98, file: !3, line: 89, type: !6)
!98 = distinct !DILexicalBlock(scope: !87, file: !3, line: 89, column: 3)
!99 = !{!62}
!100 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, size: 33792, elements: !101)
!101 = !{!102, !103}
!102 = !DISubrange(count: 32)
!103 = !DISubrange(count: 33)
!104 = !DIGlobalVariableExpression(var: !105, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!105 = distinct !DIGlobalVariable(name: "storage", scope: !106, file: !3, line: 113, type: !126, isLocal: false, isDefinition: true)
!106 = distinct !DISubprogram(name: "denoise<int>", linkageName: "_Z7denoiseIiEvPKT_PS0_jS0_", scope: !3, file: !3, line: 111, type: !107, scopeLine: 111, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !99, retainedNodes: !109)
!107 = !DISubroutineType(types: !108)
!108 = !{null, !48, !90, !6, !5}
!109 = !{!110, !111, !112, !113, !114, !115, !116, !118, !119, !121, !124, !125}
!110 = !DILocalVariable(name: "in", arg: 1, scope: !106, file: !3, line: 111, type: !48)
!111 = !DILocalVariable(name: "out", arg: 2, scope: !106, file: !3, line: 111, type: !90)
!112 = !DILocalVariable(name: "pitch", arg: 3, scope: !106, file: !3, line: 111, type: !6)
!113 = !DILocalVariable(name: "bound", arg: 4, scope: !106, file: !3, line: 111, type: !5)
!114 = !DILocalVariable(name: "TILE", scope: !106, file: !3, line: 112, type: !42)
!115 = !DILocalVariable(name: "SIDE", scope: !106, file: !3, line: 112, type: !42)
!116 = !DILocalVariable(name: "i", scope: !117, file: !3, line: 115, type: !6)
!117 = distinct !DILexicalBlock(scope: !106, file: !3, line: 115, column: 3)
!118 = !DILocalVariable(name: "noise", scope: !106, file: !3, line: 118, type: !5)
!119 = !DILocalVariable(name: "i", scope: !120, file: !3, line: 119, type: !6)
!120 = distinct !DILexicalBlock(scope: !106, file: !3, line: 119, column: 3)
!121 = !DILocalVariable(name: "y", scope: !122, file: !3, line: 120, type: !6)
!122 = distinct !DILexicalBlock(scope: !123, file: !3, line: 119, column: 65)
!123 = distinct !DILexicalBlock(scope: !120, file: !3, line: 119, column: 3)
!124 = !DILocalVariable(name: "x", scope: !122, file: !3, line: 120, type: !6)
!125 = !DILocalVariable(name: "smooth", scope: !122, file: !3, line: 121, type: !5)
!126 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "DenoiseStorage<int, 72U>", file: !3, line: 103, size: 204832, flags: DIFlagTypePassByValue, elements: !127, templateParams: !138, identifier: "_ZTS14DenoiseStorageIiLj72EE")
!127 = !{!128, !129}
!128 = !DIDerivedType(tag: DW_TAG_member, name: "outliers", scope: !126, file: !3, line: 104, baseType: !6, size: 32)
!129 = !DIDerivedType(tag: DW_TAG_member, scope: !126, file: !3, line: 105, baseType: !130, size: 204800, offset: 32)
!130 = distinct !DICompositeType(tag: DW_TAG_union_type, scope: !126, file: !3, line: 105, size: 204800, flags: DIFlagExportSymbols | DIFlagTypePassByValue, elements: !131, identifier: "_ZTSN14DenoiseStorageIiLj72EEUt_E")
!131 = !{!132, !136}
!132 = !DIDerivedType(tag: DW_TAG_member, name: "halo", scope: !130, file: !3, line: 106, baseType: !133, size: 204800)
!133 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, size: 204800, elements: !134)
!134 = !{!135, !135}
!135 = !DISubrange(count: 80)
!136 = !DIDerivedType(tag: DW_TAG_member, name: "results", scope: !130, file: !3, line: 107, baseType: !137, size: 8192)
!137 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, size: 8192, elements: !65)
!138 = !{!62, !139}
!139 = !DITemplateValueParameter(name: "TILE", type: !6, value: i32 72)
!140 = !DIGlobalVariableExpression(var: !141, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!141 = distinct !DIGlobalVariable(name: "bins", scope: !142, file: !3, line: 77, type: !64, isLocal: false, isDefinition: true)
!142 = distinct !DISubprogram(name: "histogram<float, 256U>", linkageName: "_Z9histogramIfLj256EEvPKT_Pjj", scope: !3, file: !3, line: 76, type: !143, scopeLine: 76, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !157, retainedNodes: !147)
!143 = !DISubroutineType(types: !144)
!144 = !{null, !145, !50, !6}
!145 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !146, size: 64, dwarfAddressSpace: 1)
!146 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !7)
!147 = !{!148, !149, !150, !151, !153, !155}
!148 = !DILocalVariable(name: "in", arg: 1, scope: !142, file: !3, line: 76, type: !145)
!149 = !DILocalVariable(name: "out", arg: 2, scope: !142, file: !3, line: 76, type: !50)
!150 = !DILocalVariable(name: "count", arg: 3, scope: !142, file: !3, line: 76, type: !6)
!151 = !DILocalVariable(name: "i", scope: !152, file: !3, line: 78, type: !6)
!152 = distinct !DILexicalBlock(scope: !142, file: !3, line: 78, column: 3)
!153 = !DILocalVariable(name: "i", scope: !154, file: !3, line: 80, type: !6)
!154 = distinct !DILexicalBlock(scope: !142, file: !3, line: 80, column: 3)
!155 = !DILocalVariable(name: "i", scope: !156, file: !3, line: 82, type: !6)
!156 = distinct !DILexicalBlock(scope: !142, file: !3, line: 82, column: 3)
!157 = !{!158, !63}
!158 = !DITemplateTypeParameter(name: "T", type: !7)
!159 = !DIGlobalVariableExpression(var: !160, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!160 = distinct !DIGlobalVariable(name: "bins", scope: !161, file: !3, line: 77, type: !82, isLocal: false, isDefinition: true)
!161 = distinct !DISubprogram(name: "histogram<float, 4096U>", linkageName: "_Z9histogramIfLj4096EEvPKT_Pjj", scope: !3, file: !3, line: 76, type: !143, scopeLine: 76, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !172, retainedNodes: !162)
!162 = !{!163, !164, !165, !166, !168, !170}
!163 = !DILocalVariable(name: "in", arg: 1, scope: !161, file: !3, line: 76, type: !145)
!164 = !DILocalVariable(name: "out", arg: 2, scope: !161, file: !3, line: 76, type: !50)
!165 = !DILocalVariable(name: "count", arg: 3, scope: !161, file: !3, line: 76, type: !6)
!166 = !DILocalVariable(name: "i", scope: !167, file: !3, line: 78, type: !6)
!167 = distinct !DILexicalBlock(scope: !161, file: !3, line: 78, column: 3)
!168 = !DILocalVariable(name: "i", scope: !169, file: !3, line: 80, type: !6)
!169 = distinct !DILexicalBlock(scope: !161, file: !3, line: 80, column: 3)
!170 = !DILocalVariable(name: "i", scope: !171, file: !3, line: 82, type: !6)
!171 = distinct !DILexicalBlock(scope: !161, file: !3, line: 82, column: 3)
!172 = !{!158, !81}
!173 = !DIGlobalVariableExpression(var: !174, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!174 = distinct !DIGlobalVariable(name: "tile", scope: !175, file: !3, line: 86, type: !188, isLocal: false, isDefinition: true)
!175 = distinct !DISubprogram(name: "transpose<float>", linkageName: "_Z9transposeIfEvPKT_PS0_j", scope: !3, file: !3, line: 85, type: !176, scopeLine: 85, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !187, retainedNodes: !179)
!176 = !DISubroutineType(types: !177)
!177 = !{null, !145, !178, !6}
!178 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64, dwarfAddressSpace: 1)
!179 = !{!180, !181, !182, !183, !185}
!180 = !DILocalVariable(name: "in", arg: 1, scope: !175, file: !3, line: 85, type: !145)
!181 = !DILocalVariable(name: "out", arg: 2, scope: !175, file: !3, line: 85, type: !178)
!182 = !DILocalVariable(name: "pitch", arg: 3, scope: !175, file: !3, line: 85, type: !6)
!183 = !DILocalVariable(name: "i", scope: !184, file: !3, line: 87, type: !6)
!184 = distinct !DILexicalBlock(scope: !175, file: !3, line: 87, column: 3)
!185 = !DILocalVariable(name: "i", scope: !186, file: !3, line: 89, type: !6)
!186 = distinct !DILexicalBlock(scope: !175, file: !3, line: 89, column: 3)
!187 = !{!158}
!188 = !DICompositeType(tag: DW_TAG_array_type, baseType: !7, size: 33792, elements: !101)
!189 = !DIGlobalVariableExpression(var: !190, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!190 = distinct !DIGlobalVariable(name: "storage", scope: !191, file: !3, line: 113, type: !211, isLocal: false, isDefinition: true)
!191 = distinct !DISubprogram(name: "denoise<float>", linkageName: "_Z7denoiseIfEvPKT_PS0_jS0_", scope: !3, file: !3, line: 111, type: !192, scopeLine: 111, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !187, retainedNodes: !194)
!192 = !DISubroutineType(types: !193)
!193 = !{null, !145, !178, !6, !7}
!194 = !{!195, !196, !197, !198, !199, !200, !201, !203, !204, !206, !209, !210}
!195 = !DILocalVariable(name: "in", arg: 1, scope: !191, file: !3, line: 111, type: !145)
!196 = !DILocalVariable(name: "out", arg: 2, scope: !191, file: !3, line: 111, type: !178)
!197 = !DILocalVariable(name: "pitch", arg: 3, scope: !191, file: !3, line: 111, type: !6)
!198 = !DILocalVariable(name: "bound", arg: 4, scope: !191, file: !3, line: 111, type: !7)
!199 = !DILocalVariable(name: "TILE", scope: !191, file: !3, line: 112, type: !42)
!200 = !DILocalVariable(name: "SIDE", scope: !191, file: !3, line: 112, type: !42)
!201 = !DILocalVariable(name: "i", scope: !202, file: !3, line: 115, type: !6)
!202 = distinct !DILexicalBlock(scope: !191, file: !3, line: 115, column: 3)
!203 = !DILocalVariable(name: "noise", scope: !191, file: !3, line: 118, type: !7)
!204 = !DILocalVariable(name: "i", scope: !205, file: !3, line: 119, type: !6)
!205 = distinct !DILexicalBlock(scope: !191, file: !3, line: 119, column: 3)
!206 = !DILocalVariable(name: "y", scope: !207, file: !3, line: 120, type: !6)
!207 = distinct !DILexicalBlock(scope: !208, file: !3, line: 119, column: 65)
!208 = distinct !DILexicalBlock(scope: !205, file: !3, line: 119, column: 3)
!209 = !DILocalVariable(name: "x", scope: !207, file: !3, line: 120, type: !6)
!210 = !DILocalVariable(name: "smooth", scope: !207, file: !3, line: 121, type: !7)
!211 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "DenoiseStorage<float, 72U>", file: !3, line: 103, size: 204832, flags: DIFlagTypePassByValue, elements: !212, templateParams: !221, identifier: "_ZTS14DenoiseStorageIfLj72EE")
!212 = !{!213, !214}
!213 = !DIDerivedType(tag: DW_TAG_member, name: "outliers", scope: !211, file: !3, line: 104, baseType: !6, size: 32)
!214 = !DIDerivedType(tag: DW_TAG_member, scope: !211, file: !3, line: 105, baseType: !215, size: 204800, offset: 32)
!215 = distinct !DICompositeType(tag: DW_TAG_union_type, scope: !211, file: !3, line: 105, size: 204800, flags: DIFlagExportSymbols | DIFlagTypePassByValue, elements: !216, identifier: "_ZTSN14DenoiseStorageIfLj72EEUt_E")
!216 = !{!217, !219}
!217 = !DIDerivedType(tag: DW_TAG_member, name: "halo", scope: !215, file: !3, line: 106, baseType: !218, size: 204800)
!218 = !DICompositeType(tag: DW_TAG_array_type, baseType: !7, size: 204800, elements: !134)
!219 = !DIDerivedType(tag: DW_TAG_member, name: "results", scope: !215, file: !3, line: 107, baseType: !220, size: 8192)
!220 = !DICompositeType(tag: DW_TAG_array_type, baseType: !7, size: 8192, elements: !65)
!221 = !{!158, !139}
!222 = !DIGlobalVariableExpression(var: !223, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!223 = distinct !DIGlobalVariable(name: "bins", scope: !224, file: !3, line: 77, type: !64, isLocal: false, isDefinition: true)
!224 = distinct !DISubprogram(name: "histogram<double, 256U>", linkageName: "_Z9histogramIdLj256EEvPKT_Pjj", scope: !3, file: !3, line: 76, type: !225, scopeLine: 76, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !239, retainedNodes: !229)
!225 = !DISubroutineType(types: !226)
!226 = !{null, !227, !50, !6}
!227 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !228, size: 64, dwarfAddressSpace: 1)
!228 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !8)
!229 = !{!230, !231, !232, !233, !235, !237}
!230 = !DILocalVariable(name: "in", arg: 1, scope: !224, file: !3, line: 76, type: !227)
!231 = !DILocalVariable(name: "out", arg: 2, scope: !224, file: !3, line: 76, type: !50)
!232 = !DILocalVariable(name: "count", arg: 3, scope: !224, file: !3, line: 76, type: !6)
!233 = !DILocalVariable(name: "i", scope: !234, file: !3, line: 78, type: !6)
!234 = distinct !DILexicalBlock(scope: !224, file: !3, line: 78, column: 3)
!235 = !DILocalVariable(name: "i", scope: !236, file: !3, line: 80, type: !6)
!236 = distinct !DILexicalBlock(scope: !224, file: !3, line: 80, column: 3)
!237 = !DILocalVariable(name: "i", scope: !238, file: !3, line: 82, type: !6)
!238 = distinct !DILexicalBlock(scope: !224, file: !3, line: 82, column: 3)
!239 = !{!240, !63}
!240 = !DITemplateTypeParameter(name: "T", type: !8)
!241 = !DIGlobalVariableExpression(var: !242, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!242 = distinct !DIGlobalVariable(name: "bins", scope: !243, file: !3, line: 77, type: !82, isLocal: false, isDefinition: true)
!243 = distinct !DISubprogram(name: "histogram<double, 4096U>", linkageName: "_Z9histogramIdLj4096EEvPKT_Pjj", scope: !3, file: !3, line: 76, type: !225, scopeLine: 76, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !254, retainedNodes: !244)
!244 = !{!245, !246, !247, !248, !250, !252}
!245 = !DILocalVariable(name: "in", arg: 1, scope: !243, file: !3, line: 76, type: !227)
!246 = !DILocalVariable(name: "out", arg: 2, scope: !243, file: !3, line: 76, type: !50)
!247 = !DILocalVariable(name: "count", arg: 3, scope: !243, file: !3, line: 76, type: !6)
!248 = !DILocalVariable(name: "i", scope: !249, file: !3, line: 78, type: !6)
!249 = distinct !DILexicalBlock(scope: !243, file: !3, line: 78, column: 3)
!250 = !DILocalVariable(name: "i", scope: !251, file: !3, line: 80, type: !6)
!251 = distinct !DILexicalBlock(scope: !243, file: !3, line: 80, column: 3)
!252 = !DILocalVariable(name: "i", scope: !253, file: !3, line: 82, type: !6)
!253 = distinct !DILexicalBlock(scope: !243, file: !3, line: 82, column: 3)
!254 = !{!240, !81}
!255 = !DIGlobalVariableExpression(var: !256, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!256 = distinct !DIGlobalVariable(name: "tile", scope: !257, file: !3, line: 86, type: !270, isLocal: false, isDefinition: true)
!257 = distinct !DISubprogram(name: "transpose<double>", linkageName: "_Z9transposeIdEvPKT_PS0_j", scope: !3, file: !3, line: 85, type: !258, scopeLine: 85, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !269, retainedNodes: !261)
!258 = !DISubroutineType(types: !259)
!259 = !{null, !227, !260, !6}
!260 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64, dwarfAddressSpace: 1)
!261 = !{!262, !263, !264, !265, !267}
!262 = !DILocalVariable(name: "in", arg: 1, scope: !257, file: !3, line: 85, type: !227)
!263 = !DILocalVariable(name: "out", arg: 2, scope: !257, file: !3, line: 85, type: !260)
!264 = !DILocalVariable(name: "pitch", arg: 3, scope: !257, file: !3, line: 85, type: !6)
!265 = !DILocalVariable(name: "i", scope: !266, file: !3, line: 87, type: !6)
!266 = distinct !DILexicalBlock(scope: !257, file: !3, line: 87, column: 3)
!267 = !DILocalVariable(name: "i", scope: !268, file: !3, line: 89, type: !6)
!268 = distinct !DILexicalBlock(scope: !257, file: !3, line: 89, column: 3)
!269 = !{!240}
!270 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 67584, elements: !101)
!271 = !DIGlobalVariableExpression(var: !272, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!272 = distinct !DIGlobalVariable(name: "storage", scope: !273, file: !3, line: 113, type: !293, isLocal: false, isDefinition: true)
!273 = distinct !DISubprogram(name: "denoise<double>", linkageName: "_Z7denoiseIdEvPKT_PS0_jS0_", scope: !3, file: !3, line: 111, type: !274, scopeLine: 111, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !269, retainedNodes: !276)
!274 = !DISubroutineType(types: !275)
!275 = !{null, !227, !260, !6, !8}
!276 = !{!277, !278, !279, !280, !281, !282, !283, !285, !286, !288, !291, !292}
!277 = !DILocalVariable(name: "in", arg: 1, scope: !273, file: !3, line: 111, type: !227)
!278 = !DILocalVariable(name: "out", arg: 2, scope: !273, file: !3, line: 111, type: !260)
!279 = !DILocalVariable(name: "pitch", arg: 3, scope: !273, file: !3, line: 111, type: !6)
!280 = !DILocalVariable(name: "bound", arg: 4, scope: !273, file: !3, line: 111, type: !8)
!281 = !DILocalVariable(name: "TILE", scope: !273, file: !3, line: 112, type: !42)
!282 = !DILocalVariable(name: "SIDE", scope: !273, file: !3, line: 112, type: !42)
!283 = !DILocalVariable(name: "i", scope: !284, file: !3, line: 115, type: !6)
!284 = distinct !DILexicalBlock(scope: !273, file: !3, line: 115, column: 3)
!285 = !DILocalVariable(name: "noise", scope: !273, file: !3, line: 118, type: !8)
!286 = !DILocalVariable(name: "i", scope: !287, file: !3, line: 119, type: !6)
!287 = distinct !DILexicalBlock(scope: !273, file: !3, line: 119, column: 3)
!288 = !DILocalVariable(name: "y", scope: !289, file: !3, line: 120, type: !6)
!289 = distinct !DILexicalBlock(scope: !290, file: !3, line: 119, column: 65)
!290 = distinct !DILexicalBlock(scope: !287, file: !3, line: 119, column: 3)
!291 = !DILocalVariable(name: "x", scope: !289, file: !3, line: 120, type: !6)
!292 = !DILocalVariable(name: "smooth", scope: !289, file: !3, line: 121, type: !8)
!293 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "DenoiseStorage<double, 72U>", file: !3, line: 103, size: 409664, flags: DIFlagTypePassByValue, elements: !294, templateParams: !303, identifier: "_ZTS14DenoiseStorageIdLj72EE")
!294 = !{!295, !296}
!295 = !DIDerivedType(tag: DW_TAG_member, name: "outliers", scope: !293, file: !3, line: 104, baseType: !6, size: 32)
!296 = !DIDerivedType(tag: DW_TAG_member, scope: !293, file: !3, line: 105, baseType: !297, size: 409600, offset: 64)
!297 = distinct !DICompositeType(tag: DW_TAG_union_type, scope: !293, file: !3, line: 105, size: 409600, flags: DIFlagExportSymbols | DIFlagTypePassByValue, elements: !298, identifier: "_ZTSN14DenoiseStorageIdLj72EEUt_E")
!298 = !{!299, !301}
!299 = !DIDerivedType(tag: DW_TAG_member, name: "halo", scope: !297, file: !3, line: 106, baseType: !300, size: 409600)
!300 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 409600, elements: !134)
!301 = !DIDerivedType(tag: DW_TAG_member, name: "results", scope: !297, file: !3, line: 107, baseType: !302, size: 16384)
!302 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 16384, elements: !65)
!303 = !{!240, !139}
!304 = !DIGlobalVariableExpression(var: !305, expr: !DIExpression())
!305 = distinct !DIGlobalVariable(scope: null, file: !10, line: 47, type: !306, isLocal: true, isDefinition: true)
!306 = !DICompositeType(tag: DW_TAG_array_type, baseType: !307, size: 80, elements: !309)
!307 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !308)
!308 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!309 = !{!310}
!310 = !DISubrange(count: 10)
!311 = !DIGlobalVariableExpression(var: !312, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!312 = distinct !DIGlobalVariable(name: "partial", scope: !313, file: !3, line: 16, type: !137, isLocal: false, isDefinition: true)
!313 = distinct !DISubprogram(name: "block_sum<int>", linkageName: "_Z9block_sumIiET_S0_", scope: !3, file: !3, line: 15, type: !314, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !99, retainedNodes: !316)
!314 = !DISubroutineType(types: !315)
!315 = !{!5, !5}
!316 = !{!317, !318}
!317 = !DILocalVariable(name: "value", arg: 1, scope: !313, file: !3, line: 15, type: !5)
!318 = !DILocalVariable(name: "half", scope: !319, file: !3, line: 18, type: !6)
!319 = distinct !DILexicalBlock(scope: !313, file: !3, line: 18, column: 3)
!320 = !DIGlobalVariableExpression(var: !321, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!321 = distinct !DIGlobalVariable(name: "sums", scope: !322, file: !3, line: 27, type: !328, isLocal: false, isDefinition: true)
!322 = distinct !DISubprogram(name: "block_scan<int>", linkageName: "_Z10block_scanIiET_S0_", scope: !3, file: !3, line: 26, type: !314, scopeLine: 26, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !99, retainedNodes: !323)
!323 = !{!324, !325, !326}
!324 = !DILocalVariable(name: "value", arg: 1, scope: !322, file: !3, line: 26, type: !5)
!325 = !DILocalVariable(name: "side", scope: !322, file: !3, line: 28, type: !6)
!326 = !DILocalVariable(name: "step", scope: !327, file: !3, line: 29, type: !6)
!327 = distinct !DILexicalBlock(scope: !322, file: !3, line: 29, column: 3)
!328 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, size: 16384, elements: !329)
!329 = !{!330, !66}
!330 = !DISubrange(count: 2)
!331 = !DIGlobalVariableExpression(var: !332, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!332 = distinct !DIGlobalVariable(name: "partial", scope: !333, file: !3, line: 16, type: !220, isLocal: false, isDefinition: true)
!333 = distinct !DISubprogram(name: "block_sum<float>", linkageName: "_Z9block_sumIfET_S0_", scope: !3, file: !3, line: 15, type: !334, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !187, retainedNodes: !336)
!334 = !DISubroutineType(types: !335)
!335 = !{!7, !7}
!336 = !{!337, !338}
!337 = !DILocalVariable(name: "value", arg: 1, scope: !333, file: !3, line: 15, type: !7)
!338 = !DILocalVariable(name: "half", scope: !339, file: !3, line: 18, type: !6)
!339 = distinct !DILexicalBlock(scope: !333, file: !3, line: 18, column: 3)
!340 = !DIGlobalVariableExpression(var: !341, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!341 = distinct !DIGlobalVariable(name: "sums", scope: !342, file: !3, line: 27, type: !348, isLocal: false, isDefinition: true)
!342 = distinct !DISubprogram(name: "block_scan<float>", linkageName: "_Z10block_scanIfET_S0_", scope: !3, file: !3, line: 26, type: !334, scopeLine: 26, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !187, retainedNodes: !343)
!343 = !{!344, !345, !346}
!344 = !DILocalVariable(name: "value", arg: 1, scope: !342, file: !3, line: 26, type: !7)
!345 = !DILocalVariable(name: "side", scope: !342, file: !3, line: 28, type: !6)
!346 = !DILocalVariable(name: "step", scope: !347, file: !3, line: 29, type: !6)
!347 = distinct !DILexicalBlock(scope: !342, file: !3, line: 29, column: 3)
!348 = !DICompositeType(tag: DW_TAG_array_type, baseType: !7, size: 16384, elements: !329)
!349 = !DIGlobalVariableExpression(var: !350, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!350 = distinct !DIGlobalVariable(name: "partial", scope: !351, file: !3, line: 16, type: !302, isLocal: false, isDefinition: true)
!351 = distinct !DISubprogram(name: "block_sum<double>", linkageName: "_Z9block_sumIdET_S0_", scope: !3, file: !3, line: 15, type: !352, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !269, retainedNodes: !354)
!352 = !DISubroutineType(types: !353)
!353 = !{!8, !8}
!354 = !{!355, !356}
!355 = !DILocalVariable(name: "value", arg: 1, scope: !351, file: !3, line: 15, type: !8)
!356 = !DILocalVariable(name: "half", scope: !357, file: !3, line: 18, type: !6)
!357 = distinct !DILexicalBlock(scope: !351, file: !3, line: 18, column: 3)
!358 = !DIGlobalVariableExpression(var: !359, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!359 = distinct !DIGlobalVariable(name: "sums", scope: !360, file: !3, line: 27, type: !366, isLocal: false, isDefinition: true)
!360 = distinct !DISubprogram(name: "block_scan<double>", linkageName: "_Z10block_scanIdET_S0_", scope: !3, file: !3, line: 26, type: !352, scopeLine: 26, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !269, retainedNodes: !361)
!361 = !{!362, !363, !364}
!362 = !DILocalVariable(name: "value", arg: 1, scope: !360, file: !3, line: 26, type: !8)
!363 = !DILocalVariable(name: "side", scope: !360, file: !3, line: 28, type: !6)
!364 = !DILocalVariable(name: "step", scope: !365, file: !3, line: 29, type: !6)
!365 = distinct !DILexicalBlock(scope: !360, file: !3, line: 29, column: 3)
!366 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 32768, elements: !329)
!367 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!368 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
!369 = !{i32 7, !"Dwarf Version", i32 5}
!370 = !{i32 2, !"Debug Info Version", i32 3}
!371 = !{i32 1, !"wchar_size", i32 4}
!372 = !{i32 8, !"PIC Level", i32 2}
!373 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!374 = !{!375, !375, i64 0}
!375 = !{!"int", !376, i64 0}
!376 = !{!"omnipotent char", !377, i64 0}
!377 = !{!"Simple C++ TBAA"}
!378 = !DILocation(line: 0, scope: !22)
!379 = !DILocation(line: 43, column: 40, scope: !22)
!380 = !DILocation(line: 43, column: 53, scope: !22)
!381 = !DILocation(line: 43, column: 65, scope: !22)
!382 = !DILocation(line: 43, column: 16, scope: !22)
!383 = !DILocation(line: 43, column: 3, scope: !22)
!384 = !DILocation(line: 43, column: 23, scope: !22)
!385 = !{!386, !386, i64 0}
!386 = !{!"double", !376, i64 0}
!387 = !{!388, !388, i64 0}
!388 = !{!"long long", !376, i64 0}
!389 = !DILocation(line: 44, column: 3, scope: !22)
!390 = !DILocation(line: 45, column: 30, scope: !22)
!391 = !DILocation(line: 45, column: 37, scope: !22)
!392 = !DILocation(line: 45, column: 16, scope: !22)
!393 = !DILocation(line: 45, column: 14, scope: !22)
!394 = !{i64 0, i64 8, !385, i64 8, i64 8, !385, i64 16, i64 4, !374, i64 20, i64 4, !374, i64 24, i64 8, !387}
!395 = !DILocation(line: 46, column: 1, scope: !22)
!396 = distinct !DISubprogram(name: "mean<int>", linkageName: "_Z4meanIiEvPKT_PS0_", scope: !3, file: !3, line: 53, type: !397, scopeLine: 53, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !99, retainedNodes: !399)
!397 = !DISubroutineType(types: !398)
!398 = !{null, !48, !90}
!399 = !{!400, !401}
!400 = !DILocalVariable(name: "in", arg: 1, scope: !396, file: !3, line: 53, type: !48)
!401 = !DILocalVariable(name: "out", arg: 2, scope: !396, file: !3, line: 53, type: !90)
!402 = !DILocation(line: 0, scope: !396)
!403 = !DILocation(line: 54, column: 34, scope: !396)
!404 = !DILocation(line: 54, column: 45, scope: !396)
!405 = !DILocation(line: 54, column: 57, scope: !396)
!406 = !DILocation(line: 54, column: 55, scope: !396)
!407 = !DILocation(line: 54, column: 31, scope: !396)
!408 = !DILocation(line: 54, column: 21, scope: !396)
!409 = !DILocation(line: 54, column: 71, scope: !396)
!410 = !DILocation(line: 54, column: 3, scope: !396)
!411 = !DILocation(line: 54, column: 19, scope: !396)
!412 = !DILocation(line: 55, column: 1, scope: !396)
!413 = !DILocation(line: 0, scope: !313)
!414 = !DILocation(line: 17, column: 11, scope: !313)
!415 = !DILocation(line: 17, column: 3, scope: !313)
!416 = !DILocation(line: 17, column: 24, scope: !313)
!417 = !DILocation(line: 0, scope: !319)
!418 = !DILocation(line: 18, column: 3, scope: !319)
!419 = !DILocation(line: 22, column: 3, scope: !313)
!420 = !DILocation(line: 23, column: 10, scope: !313)
!421 = !DILocation(line: 23, column: 3, scope: !313)
!422 = !DILocation(line: 19, column: 5, scope: !423)
!423 = distinct !DILexicalBlock(scope: !424, file: !3, line: 18, column: 54)
!424 = distinct !DILexicalBlock(scope: !319, file: !3, line: 18, column: 3)
!425 = !DILocation(line: 20, column: 21, scope: !426)
!426 = distinct !DILexicalBlock(scope: !423, file: !3, line: 20, column: 9)
!427 = !DILocation(line: 20, column: 9, scope: !426)
!428 = !DILocation(line: 20, column: 53, scope: !426)
!429 = !DILocation(line: 20, column: 50, scope: !426)
!430 = !DILocation(line: 20, column: 29, scope: !426)
!431 = !DILocation(line: 18, column: 48, scope: !424)
!432 = !DILocation(line: 18, column: 37, scope: !424)
!433 = distinct !{!433, !418, !434, !435, !436}
!434 = !DILocation(line: 21, column: 3, scope: !319)
!435 = !{!"llvm.loop.mustprogress"}
!436 = !{!"llvm.loop.unroll.disable"}
!437 = distinct !DISubprogram(name: "variance<int>", linkageName: "_Z8varianceIiEvPKT_PS0_", scope: !3, file: !3, line: 57, type: !397, scopeLine: 57, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !99, retainedNodes: !438)
!438 = !{!439, !440, !441, !442}
!439 = !DILocalVariable(name: "in", arg: 1, scope: !437, file: !3, line: 57, type: !48)
!440 = !DILocalVariable(name: "out", arg: 2, scope: !437, file: !3, line: 57, type: !90)
!441 = !DILocalVariable(name: "pixel", scope: !437, file: !3, line: 58, type: !5)
!442 = !DILocalVariable(name: "offset", scope: !437, file: !3, line: 59, type: !5)
!443 = !DILocation(line: 0, scope: !437)
!444 = !DILocation(line: 58, column: 16, scope: !437)
!445 = !DILocation(line: 58, column: 27, scope: !437)
!446 = !DILocation(line: 58, column: 39, scope: !437)
!447 = !DILocation(line: 58, column: 37, scope: !437)
!448 = !DILocation(line: 58, column: 13, scope: !437)
!449 = !DILocation(line: 59, column: 22, scope: !437)
!450 = !DILocation(line: 59, column: 39, scope: !437)
!451 = !DILocation(line: 59, column: 20, scope: !437)
!452 = !DILocation(line: 60, column: 38, scope: !437)
!453 = !DILocation(line: 60, column: 21, scope: !437)
!454 = !DILocation(line: 60, column: 48, scope: !437)
!455 = !DILocation(line: 60, column: 3, scope: !437)
!456 = !DILocation(line: 60, column: 19, scope: !437)
!457 = !DILocation(line: 61, column: 1, scope: !437)
!458 = distinct !DISubprogram(name: "integral<int>", linkageName: "_Z8integralIiEvPT_", scope: !3, file: !3, line: 63, type: !459, scopeLine: 63, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !99, retainedNodes: !461)
!459 = !DISubroutineType(types: !460)
!460 = !{null, !90}
!461 = !{!462}
!462 = !DILocalVariable(name: "row", arg: 1, scope: !458, file: !3, line: 63, type: !90)
!463 = !DILocation(line: 0, scope: !458)
!464 = !DILocation(line: 63, column: 85, scope: !458)
!465 = !DILocation(line: 63, column: 81, scope: !458)
!466 = !DILocation(line: 63, column: 70, scope: !458)
!467 = !DILocation(line: 63, column: 68, scope: !458)
!468 = !DILocation(line: 63, column: 100, scope: !458)
!469 = !DILocation(line: 0, scope: !322)
!470 = !DILocation(line: 0, scope: !327)
!471 = !DILocation(line: 29, column: 3, scope: !327)
!472 = !DILocation(line: 34, column: 3, scope: !322)
!473 = !DILocation(line: 30, column: 5, scope: !474)
!474 = distinct !DILexicalBlock(scope: !475, file: !3, line: 29, column: 65)
!475 = distinct !DILexicalBlock(scope: !327, file: !3, line: 29, column: 3)
!476 = !DILocation(line: 30, column: 29, scope: !474)
!477 = !DILocation(line: 31, column: 5, scope: !474)
!478 = !DILocation(line: 32, column: 21, scope: !479)
!479 = distinct !DILexicalBlock(scope: !474, file: !3, line: 32, column: 9)
!480 = !DILocation(line: 32, column: 9, scope: !479)
!481 = !DILocation(line: 32, column: 39, scope: !479)
!482 = !DILocation(line: 32, column: 36, scope: !479)
!483 = !DILocation(line: 32, column: 30, scope: !479)
!484 = !DILocation(line: 29, column: 48, scope: !475)
!485 = !DILocation(line: 29, column: 59, scope: !475)
!486 = !DILocation(line: 29, column: 32, scope: !475)
!487 = distinct !{!487, !471, !488, !435, !436}
!488 = !DILocation(line: 33, column: 3, scope: !327)
!489 = distinct !DISubprogram(name: "cumulative_share<int>", linkageName: "_Z16cumulative_shareIiEvPT_", scope: !3, file: !3, line: 65, type: !459, scopeLine: 65, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !99, retainedNodes: !490)
!490 = !{!491, !492}
!491 = !DILocalVariable(name: "row", arg: 1, scope: !489, file: !3, line: 65, type: !90)
!492 = !DILocalVariable(name: "pixel", scope: !489, file: !3, line: 66, type: !5)
!493 = !DILocation(line: 0, scope: !489)
!494 = !DILocation(line: 66, column: 17, scope: !489)
!495 = !DILocation(line: 66, column: 13, scope: !489)
!496 = !DILocation(line: 67, column: 22, scope: !489)
!497 = !DILocation(line: 67, column: 40, scope: !489)
!498 = !DILocation(line: 67, column: 51, scope: !489)
!499 = !DILocation(line: 67, column: 49, scope: !489)
!500 = !DILocation(line: 67, column: 20, scope: !489)
!501 = !DILocation(line: 68, column: 1, scope: !489)
!502 = distinct !DISubprogram(name: "gain<int>", linkageName: "_Z4gainIiEvPT_S0_", scope: !3, file: !3, line: 70, type: !503, scopeLine: 70, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !99, retainedNodes: !505)
!503 = !DISubroutineType(types: !504)
!504 = !{null, !90, !5}
!505 = !{!506, !507}
!506 = !DILocalVariable(name: "row", arg: 1, scope: !502, file: !3, line: 70, type: !90)
!507 = !DILocalVariable(name: "factor", arg: 2, scope: !502, file: !3, line: 70, type: !5)
!508 = !DILocation(line: 0, scope: !502)
!509 = !DILocation(line: 70, column: 61, scope: !502)
!510 = !DILocation(line: 70, column: 57, scope: !502)
!511 = !DILocation(line: 70, column: 74, scope: !502)
!512 = !DILocation(line: 70, column: 85, scope: !502)
!513 = distinct !DISubprogram(name: "clamp<int>", linkageName: "_Z5clampIiEvPT_S0_", scope: !3, file: !3, line: 72, type: !503, scopeLine: 72, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !99, retainedNodes: !514)
!514 = !{!515, !516}
!515 = !DILocalVariable(name: "row", arg: 1, scope: !513, file: !3, line: 72, type: !90)
!516 = !DILocalVariable(name: "bound", arg: 2, scope: !513, file: !3, line: 72, type: !5)
!517 = !DILocation(line: 0, scope: !513)
!518 = !DILocation(line: 73, column: 36, scope: !513)
!519 = !DILocation(line: 73, column: 32, scope: !513)
!520 = !DILocation(line: 73, column: 22, scope: !513)
!521 = !DILocation(line: 73, column: 20, scope: !513)
!522 = !DILocation(line: 74, column: 1, scope: !513)
!523 = distinct !DISubprogram(name: "plausible<int>", linkageName: "_Z9plausibleIiET_S0_S0_j", scope: !3, file: !3, line: 48, type: !524, scopeLine: 48, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !99, retainedNodes: !526)
!524 = !DISubroutineType(types: !525)
!525 = !{!5, !5, !5, !6}
!526 = !{!527, !528, !529}
!527 = !DILocalVariable(name: "value", arg: 1, scope: !523, file: !3, line: 48, type: !5)
!528 = !DILocalVariable(name: "bound", arg: 2, scope: !523, file: !3, line: 48, type: !5)
!529 = !DILocalVariable(name: "slot", arg: 3, scope: !523, file: !3, line: 48, type: !6)
!530 = !DILocation(line: 0, scope: !523)
!531 = !DILocation(line: 49, column: 24, scope: !532)
!532 = distinct !DILexicalBlock(scope: !523, file: !3, line: 49, column: 7)
!533 = !DILocation(line: 49, column: 15, scope: !532)
!534 = !DILocation(line: 49, column: 33, scope: !532)
!535 = !DILocation(line: 50, column: 10, scope: !523)
!536 = !DILocation(line: 50, column: 3, scope: !523)
!537 = !DILocation(line: 0, scope: !45)
!538 = !DILocation(line: 78, column: 21, scope: !56)
!539 = !DILocation(line: 0, scope: !56)
!540 = !DILocation(line: 78, column: 36, scope: !541)
!541 = distinct !DILexicalBlock(scope: !56, file: !3, line: 78, column: 3)
!542 = !DILocation(line: 78, column: 3, scope: !56)
!543 = !DILocation(line: 78, column: 58, scope: !541)
!544 = !DILocation(line: 78, column: 66, scope: !541)
!545 = !DILocation(line: 79, column: 3, scope: !45)
!546 = !DILocation(line: 0, scope: !58)
!547 = !DILocation(line: 80, column: 36, scope: !548)
!548 = distinct !DILexicalBlock(scope: !58, file: !3, line: 80, column: 3)
!549 = !DILocation(line: 80, column: 3, scope: !58)
!550 = !DILocation(line: 81, column: 3, scope: !45)
!551 = !DILocation(line: 0, scope: !60)
!552 = !DILocation(line: 82, column: 3, scope: !60)
!553 = !DILocation(line: 82, column: 69, scope: !554)
!554 = distinct !DILexicalBlock(scope: !60, file: !3, line: 82, column: 3)
!555 = !DILocation(line: 82, column: 77, scope: !554)
!556 = !DILocation(line: 82, column: 58, scope: !554)
!557 = !{}
!558 = !DILocation(line: 83, column: 1, scope: !45)
!559 = !DILocation(line: 80, column: 84, scope: !548)
!560 = !DILocation(line: 80, column: 91, scope: !548)
!561 = !DILocation(line: 80, column: 70, scope: !548)
!562 = !DILocation(line: 80, column: 59, scope: !548)
!563 = !DILocation(line: 80, column: 47, scope: !548)
!564 = distinct !{!564, !549, !565, !435, !436}
!565 = !DILocation(line: 80, column: 101, scope: !58)
!566 = !DILocation(line: 0, scope: !69)
!567 = !DILocation(line: 78, column: 21, scope: !75)
!568 = !DILocation(line: 0, scope: !75)
!569 = !DILocation(line: 78, column: 3, scope: !75)
!570 = !DILocation(line: 79, column: 3, scope: !69)
!571 = !DILocation(line: 0, scope: !77)
!572 = !DILocation(line: 80, column: 36, scope: !573)
!573 = distinct !DILexicalBlock(scope: !77, file: !3, line: 80, column: 3)
!574 = !DILocation(line: 80, column: 3, scope: !77)
!575 = !DILocation(line: 78, column: 58, scope: !576)
!576 = distinct !DILexicalBlock(scope: !75, file: !3, line: 78, column: 3)
!577 = !DILocation(line: 78, column: 66, scope: !576)
!578 = !DILocation(line: 78, column: 46, scope: !576)
!579 = !DILocation(line: 78, column: 36, scope: !576)
!580 = distinct !{!580, !569, !581, !435, !436}
!581 = !DILocation(line: 78, column: 68, scope: !75)
!582 = !DILocation(line: 81, column: 3, scope: !69)
!583 = !DILocation(line: 0, scope: !79)
!584 = !DILocation(line: 82, column: 3, scope: !79)
!585 = !DILocation(line: 80, column: 84, scope: !573)
!586 = !DILocation(line: 80, column: 91, scope: !573)
!587 = !DILocation(line: 80, column: 70, scope: !573)
!588 = !DILocation(line: 80, column: 59, scope: !573)
!589 = !DILocation(line: 80, column: 47, scope: !573)
!590 = distinct !{!590, !574, !591, !435, !436}
!591 = !DILocation(line: 80, column: 101, scope: !77)
!592 = !DILocation(line: 83, column: 1, scope: !69)
!593 = !DILocation(line: 82, column: 69, scope: !594)
!594 = distinct !DILexicalBlock(scope: !79, file: !3, line: 82, column: 3)
!595 = !DILocation(line: 82, column: 77, scope: !594)
!596 = !DILocation(line: 82, column: 58, scope: !594)
!597 = !DILocation(line: 82, column: 46, scope: !594)
!598 = !DILocation(line: 82, column: 36, scope: !594)
!599 = distinct !{!599, !584, !600, !435, !436}
!600 = !DILocation(line: 82, column: 84, scope: !79)
!601 = !DILocation(line: 0, scope: !87)
!602 = !DILocation(line: 87, column: 21, scope: !96)
!603 = !DILocation(line: 0, scope: !96)
!604 = !DILocation(line: 87, column: 3, scope: !96)
!605 = !DILocation(line: 88, column: 3, scope: !87)
!606 = !DILocation(line: 0, scope: !98)
!607 = !DILocation(line: 89, column: 3, scope: !98)
!608 = !DILocation(line: 87, column: 89, scope: !609)
!609 = distinct !DILexicalBlock(scope: !96, file: !3, line: 87, column: 3)
!610 = !DILocation(line: 87, column: 94, scope: !609)
!611 = !DILocation(line: 87, column: 102, scope: !609)
!612 = !DILocation(line: 87, column: 84, scope: !609)
!613 = !DILocation(line: 87, column: 61, scope: !609)
!614 = !DILocation(line: 87, column: 82, scope: !609)
!615 = !DILocation(line: 87, column: 49, scope: !609)
!616 = !DILocation(line: 87, column: 36, scope: !609)
!617 = distinct !{!617, !604, !618, !435, !436}
!618 = !DILocation(line: 87, column: 110, scope: !96)
!619 = !DILocation(line: 90, column: 1, scope: !87)
!620 = !DILocation(line: 89, column: 107, scope: !621)
!621 = distinct !DILexicalBlock(scope: !98, file: !3, line: 89, column: 3)
!622 = !DILocation(line: 89, column: 92, scope: !621)
!623 = !DILocation(line: 89, column: 72, scope: !621)
!624 = !DILocation(line: 89, column: 80, scope: !621)
!625 = !DILocation(line: 89, column: 61, scope: !621)
!626 = !DILocation(line: 89, column: 90, scope: !621)
!627 = !DILocation(line: 89, column: 49, scope: !621)
!628 = !DILocation(line: 89, column: 36, scope: !621)
!629 = distinct !{!629, !607, !630, !435, !436}
!630 = !DILocation(line: 89, column: 111, scope: !98)
!631 = distinct !DISubprogram(name: "convolve<int>", linkageName: "_Z8convolveIiEvPKT_PKdPS0_j", scope: !3, file: !3, line: 94, type: !632, scopeLine: 94, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !99, retainedNodes: !634)
!632 = !DISubroutineType(types: !633)
!633 = !{null, !48, !227, !90, !6}
!634 = !{!635, !636, !637, !638, !639, !641, !642}
!635 = !DILocalVariable(name: "in", arg: 1, scope: !631, file: !3, line: 94, type: !48)
!636 = !DILocalVariable(name: "weights", arg: 2, scope: !631, file: !3, line: 94, type: !227)
!637 = !DILocalVariable(name: "out", arg: 3, scope: !631, file: !3, line: 94, type: !90)
!638 = !DILocalVariable(name: "width", arg: 4, scope: !631, file: !3, line: 94, type: !6)
!639 = !DILocalVariable(name: "i", scope: !640, file: !3, line: 95, type: !6)
!640 = distinct !DILexicalBlock(scope: !631, file: !3, line: 95, column: 3)
!641 = !DILocalVariable(name: "sum", scope: !631, file: !3, line: 97, type: !8)
!642 = !DILocalVariable(name: "i", scope: !643, file: !3, line: 98, type: !6)
!643 = distinct !DILexicalBlock(scope: !631, file: !3, line: 98, column: 3)
!644 = !DILocation(line: 0, scope: !631)
!645 = !DILocation(line: 95, column: 21, scope: !640)
!646 = !DILocation(line: 0, scope: !640)
!647 = !DILocation(line: 95, column: 36, scope: !648)
!648 = distinct !DILexicalBlock(scope: !640, file: !3, line: 95, column: 3)
!649 = !DILocation(line: 95, column: 3, scope: !640)
!650 = !DILocation(line: 96, column: 3, scope: !631)
!651 = !DILocation(line: 0, scope: !643)
!652 = !DILocation(line: 98, column: 26, scope: !653)
!653 = distinct !DILexicalBlock(scope: !643, file: !3, line: 98, column: 3)
!654 = !DILocation(line: 98, column: 3, scope: !643)
!655 = !DILocation(line: 95, column: 69, scope: !648)
!656 = !DILocation(line: 95, column: 59, scope: !648)
!657 = !DILocation(line: 95, column: 67, scope: !648)
!658 = !DILocation(line: 95, column: 47, scope: !648)
!659 = distinct !{!659, !649, !660, !435, !436}
!660 = !DILocation(line: 95, column: 78, scope: !640)
!661 = !DILocation(line: 99, column: 24, scope: !631)
!662 = !DILocation(line: 99, column: 3, scope: !631)
!663 = !DILocation(line: 99, column: 20, scope: !631)
!664 = !DILocation(line: 100, column: 1, scope: !631)
!665 = !DILocation(line: 98, column: 47, scope: !653)
!666 = !DILocation(line: 98, column: 72, scope: !653)
!667 = !DILocation(line: 98, column: 57, scope: !653)
!668 = !DILocation(line: 98, column: 55, scope: !653)
!669 = !DILocation(line: 98, column: 44, scope: !653)
!670 = !DILocation(line: 98, column: 36, scope: !653)
!671 = distinct !{!671, !654, !672, !435, !436}
!672 = !DILocation(line: 98, column: 75, scope: !643)
!673 = !DILocation(line: 0, scope: !106)
!674 = !DILocation(line: 114, column: 7, scope: !675)
!675 = distinct !DILexicalBlock(scope: !106, file: !3, line: 114, column: 7)
!676 = !DILocation(line: 114, column: 19, scope: !675)
!677 = !DILocation(line: 115, column: 3, scope: !117)
!678 = !DILocation(line: 114, column: 42, scope: !675)
!679 = !{!680, !375, i64 0}
!680 = !{!"_ZTS14DenoiseStorageIiLj72EE", !375, i64 0, !376, i64 4}
!681 = !DILocation(line: 114, column: 25, scope: !675)
!682 = !DILocation(line: 117, column: 3, scope: !106)
!683 = !DILocation(line: 0, scope: !120)
!684 = !DILocation(line: 119, column: 3, scope: !120)
!685 = !DILocation(line: 0, scope: !117)
!686 = !DILocation(line: 116, column: 55, scope: !687)
!687 = distinct !DILexicalBlock(scope: !117, file: !3, line: 115, column: 3)
!688 = !DILocation(line: 116, column: 62, scope: !687)
!689 = !DILocation(line: 116, column: 74, scope: !687)
!690 = !DILocation(line: 116, column: 70, scope: !687)
!691 = !DILocation(line: 116, column: 50, scope: !687)
!692 = !DILocation(line: 116, column: 40, scope: !687)
!693 = !DILocation(line: 116, column: 5, scope: !687)
!694 = !DILocation(line: 116, column: 38, scope: !687)
!695 = !{!376, !376, i64 0}
!696 = !DILocation(line: 115, column: 53, scope: !687)
!697 = !DILocation(line: 115, column: 36, scope: !687)
!698 = distinct !{!698, !677, !699, !435, !436}
!699 = !DILocation(line: 116, column: 91, scope: !117)
!700 = !DILocation(line: 126, column: 3, scope: !106)
!701 = !DILocation(line: 127, column: 3, scope: !106)
!702 = !DILocation(line: 127, column: 32, scope: !106)
!703 = !DILocation(line: 128, column: 3, scope: !106)
!704 = !DILocation(line: 129, column: 61, scope: !106)
!705 = !DILocation(line: 129, column: 33, scope: !106)
!706 = !DILocation(line: 129, column: 23, scope: !106)
!707 = !DILocation(line: 129, column: 79, scope: !106)
!708 = !DILocation(line: 129, column: 67, scope: !106)
!709 = !DILocation(line: 129, column: 12, scope: !106)
!710 = !DILocation(line: 129, column: 3, scope: !106)
!711 = !DILocation(line: 129, column: 21, scope: !106)
!712 = !DILocation(line: 130, column: 1, scope: !106)
!713 = !DILocation(line: 120, column: 20, scope: !122)
!714 = !DILocation(line: 0, scope: !122)
!715 = !DILocation(line: 120, column: 38, scope: !122)
!716 = !DILocation(line: 120, column: 45, scope: !122)
!717 = !DILocation(line: 121, column: 17, scope: !122)
!718 = !DILocation(line: 121, column: 42, scope: !122)
!719 = !DILocation(line: 121, column: 40, scope: !122)
!720 = !DILocation(line: 121, column: 67, scope: !122)
!721 = !DILocation(line: 121, column: 65, scope: !122)
!722 = !DILocation(line: 121, column: 92, scope: !122)
!723 = !DILocation(line: 121, column: 90, scope: !122)
!724 = !DILocation(line: 121, column: 116, scope: !122)
!725 = !DILocation(line: 122, column: 9, scope: !726)
!726 = distinct !DILexicalBlock(scope: !122, file: !3, line: 122, column: 9)
!727 = !DILocation(line: 122, column: 32, scope: !726)
!728 = !DILocation(line: 122, column: 28, scope: !726)
!729 = !DILocation(line: 122, column: 42, scope: !726)
!730 = !DILocation(line: 123, column: 33, scope: !122)
!731 = !DILocation(line: 123, column: 11, scope: !122)
!732 = !DILocation(line: 124, column: 17, scope: !122)
!733 = !DILocation(line: 124, column: 29, scope: !122)
!734 = !DILocation(line: 124, column: 5, scope: !122)
!735 = !DILocation(line: 124, column: 34, scope: !122)
!736 = !DILocation(line: 119, column: 53, scope: !123)
!737 = !DILocation(line: 119, column: 36, scope: !123)
!738 = distinct !{!738, !684, !739, !435, !436}
!739 = !DILocation(line: 125, column: 3, scope: !120)
!740 = distinct !DISubprogram(name: "mean<float>", linkageName: "_Z4meanIfEvPKT_PS0_", scope: !3, file: !3, line: 53, type: !741, scopeLine: 53, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !187, retainedNodes: !743)
!741 = !DISubroutineType(types: !742)
!742 = !{null, !145, !178}
!743 = !{!744, !745}
!744 = !DILocalVariable(name: "in", arg: 1, scope: !740, file: !3, line: 53, type: !145)
!745 = !DILocalVariable(name: "out", arg: 2, scope: !740, file: !3, line: 53, type: !178)
!746 = !DILocation(line: 0, scope: !740)
!747 = !DILocation(line: 54, column: 34, scope: !740)
!748 = !DILocation(line: 54, column: 45, scope: !740)
!749 = !DILocation(line: 54, column: 57, scope: !740)
!750 = !DILocation(line: 54, column: 55, scope: !740)
!751 = !DILocation(line: 54, column: 31, scope: !740)
!752 = !{!753, !753, i64 0}
!753 = !{!"float", !376, i64 0}
!754 = !DILocation(line: 54, column: 21, scope: !740)
!755 = !DILocation(line: 54, column: 71, scope: !740)
!756 = !DILocation(line: 54, column: 3, scope: !740)
!757 = !DILocation(line: 54, column: 19, scope: !740)
!758 = !DILocation(line: 55, column: 1, scope: !740)
!759 = !DILocation(line: 0, scope: !333)
!760 = !DILocation(line: 17, column: 11, scope: !333)
!761 = !DILocation(line: 17, column: 3, scope: !333)
!762 = !DILocation(line: 17, column: 24, scope: !333)
!763 = !DILocation(line: 0, scope: !339)
!764 = !DILocation(line: 18, column: 3, scope: !339)
!765 = !DILocation(line: 22, column: 3, scope: !333)
!766 = !DILocation(line: 23, column: 10, scope: !333)
!767 = !DILocation(line: 23, column: 3, scope: !333)
!768 = !DILocation(line: 19, column: 5, scope: !769)
!769 = distinct !DILexicalBlock(scope: !770, file: !3, line: 18, column: 54)
!770 = distinct !DILexicalBlock(scope: !339, file: !3, line: 18, column: 3)
!771 = !DILocation(line: 20, column: 21, scope: !772)
!772 = distinct !DILexicalBlock(scope: !769, file: !3, line: 20, column: 9)
!773 = !DILocation(line: 20, column: 9, scope: !772)
!774 = !DILocation(line: 20, column: 53, scope: !772)
!775 = !DILocation(line: 20, column: 50, scope: !772)
!776 = !DILocation(line: 20, column: 29, scope: !772)
!777 = !DILocation(line: 18, column: 48, scope: !770)
!778 = !DILocation(line: 18, column: 37, scope: !770)
!779 = distinct !{!779, !764, !780, !435, !436}
!780 = !DILocation(line: 21, column: 3, scope: !339)
!781 = distinct !DISubprogram(name: "variance<float>", linkageName: "_Z8varianceIfEvPKT_PS0_", scope: !3, file: !3, line: 57, type: !741, scopeLine: 57, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !187, retainedNodes: !782)
!782 = !{!783, !784, !785, !786}
!783 = !DILocalVariable(name: "in", arg: 1, scope: !781, file: !3, line: 57, type: !145)
!784 = !DILocalVariable(name: "out", arg: 2, scope: !781, file: !3, line: 57, type: !178)
!785 = !DILocalVariable(name: "pixel", scope: !781, file: !3, line: 58, type: !7)
!786 = !DILocalVariable(name: "offset", scope: !781, file: !3, line: 59, type: !7)
!787 = !DILocation(line: 0, scope: !781)
!788 = !DILocation(line: 58, column: 16, scope: !781)
!789 = !DILocation(line: 58, column: 27, scope: !781)
!790 = !DILocation(line: 58, column: 39, scope: !781)
!791 = !DILocation(line: 58, column: 37, scope: !781)
!792 = !DILocation(line: 58, column: 13, scope: !781)
!793 = !DILocation(line: 59, column: 22, scope: !781)
!794 = !DILocation(line: 59, column: 39, scope: !781)
!795 = !DILocation(line: 59, column: 20, scope: !781)
!796 = !DILocation(line: 60, column: 38, scope: !781)
!797 = !DILocation(line: 60, column: 21, scope: !781)
!798 = !DILocation(line: 60, column: 48, scope: !781)
!799 = !DILocation(line: 60, column: 3, scope: !781)
!800 = !DILocation(line: 60, column: 19, scope: !781)
!801 = !DILocation(line: 61, column: 1, scope: !781)
!802 = distinct !DISubprogram(name: "integral<float>", linkageName: "_Z8integralIfEvPT_", scope: !3, file: !3, line: 63, type: !803, scopeLine: 63, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !187, retainedNodes: !805)
!803 = !DISubroutineType(types: !804)
!804 = !{null, !178}
!805 = !{!806}
!806 = !DILocalVariable(name: "row", arg: 1, scope: !802, file: !3, line: 63, type: !178)
!807 = !DILocation(line: 0, scope: !802)
!808 = !DILocation(line: 63, column: 85, scope: !802)
!809 = !DILocation(line: 63, column: 81, scope: !802)
!810 = !DILocation(line: 63, column: 70, scope: !802)
!811 = !DILocation(line: 63, column: 68, scope: !802)
!812 = !DILocation(line: 63, column: 100, scope: !802)
!813 = !DILocation(line: 0, scope: !342)
!814 = !DILocation(line: 0, scope: !347)
!815 = !DILocation(line: 29, column: 3, scope: !347)
!816 = !DILocation(line: 34, column: 3, scope: !342)
!817 = !DILocation(line: 30, column: 5, scope: !818)
!818 = distinct !DILexicalBlock(scope: !819, file: !3, line: 29, column: 65)
!819 = distinct !DILexicalBlock(scope: !347, file: !3, line: 29, column: 3)
!820 = !DILocation(line: 30, column: 29, scope: !818)
!821 = !DILocation(line: 31, column: 5, scope: !818)
!822 = !DILocation(line: 32, column: 21, scope: !823)
!823 = distinct !DILexicalBlock(scope: !818, file: !3, line: 32, column: 9)
!824 = !DILocation(line: 32, column: 9, scope: !823)
!825 = !DILocation(line: 32, column: 39, scope: !823)
!826 = !DILocation(line: 32, column: 36, scope: !823)
!827 = !DILocation(line: 32, column: 30, scope: !823)
!828 = !DILocation(line: 29, column: 48, scope: !819)
!829 = !DILocation(line: 29, column: 59, scope: !819)
!830 = !DILocation(line: 29, column: 32, scope: !819)
!831 = distinct !{!831, !815, !832, !435, !436}
!832 = !DILocation(line: 33, column: 3, scope: !347)
!833 = distinct !DISubprogram(name: "cumulative_share<float>", linkageName: "_Z16cumulative_shareIfEvPT_", scope: !3, file: !3, line: 65, type: !803, scopeLine: 65, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !187, retainedNodes: !834)
!834 = !{!835, !836}
!835 = !DILocalVariable(name: "row", arg: 1, scope: !833, file: !3, line: 65, type: !178)
!836 = !DILocalVariable(name: "pixel", scope: !833, file: !3, line: 66, type: !7)
!837 = !DILocation(line: 0, scope: !833)
!838 = !DILocation(line: 66, column: 17, scope: !833)
!839 = !DILocation(line: 66, column: 13, scope: !833)
!840 = !DILocation(line: 67, column: 22, scope: !833)
!841 = !DILocation(line: 67, column: 40, scope: !833)
!842 = !DILocation(line: 67, column: 51, scope: !833)
!843 = !DILocation(line: 67, column: 49, scope: !833)
!844 = !DILocation(line: 67, column: 20, scope: !833)
!845 = !DILocation(line: 68, column: 1, scope: !833)
!846 = distinct !DISubprogram(name: "gain<float>", linkageName: "_Z4gainIfEvPT_S0_", scope: !3, file: !3, line: 70, type: !847, scopeLine: 70, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !187, retainedNodes: !849)
!847 = !DISubroutineType(types: !848)
!848 = !{null, !178, !7}
!849 = !{!850, !851}
!850 = !DILocalVariable(name: "row", arg: 1, scope: !846, file: !3, line: 70, type: !178)
!851 = !DILocalVariable(name: "factor", arg: 2, scope: !846, file: !3, line: 70, type: !7)
!852 = !DILocation(line: 0, scope: !846)
!853 = !DILocation(line: 70, column: 61, scope: !846)
!854 = !DILocation(line: 70, column: 57, scope: !846)
!855 = !DILocation(line: 70, column: 74, scope: !846)
!856 = !DILocation(line: 70, column: 85, scope: !846)
!857 = distinct !DISubprogram(name: "clamp<float>", linkageName: "_Z5clampIfEvPT_S0_", scope: !3, file: !3, line: 72, type: !847, scopeLine: 72, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !187, retainedNodes: !858)
!858 = !{!859, !860}
!859 = !DILocalVariable(name: "row", arg: 1, scope: !857, file: !3, line: 72, type: !178)
!860 = !DILocalVariable(name: "bound", arg: 2, scope: !857, file: !3, line: 72, type: !7)
!861 = !DILocation(line: 0, scope: !857)
!862 = !DILocation(line: 73, column: 36, scope: !857)
!863 = !DILocation(line: 73, column: 32, scope: !857)
!864 = !DILocation(line: 73, column: 22, scope: !857)
!865 = !DILocation(line: 73, column: 20, scope: !857)
!866 = !DILocation(line: 74, column: 1, scope: !857)
!867 = distinct !DISubprogram(name: "plausible<float>", linkageName: "_Z9plausibleIfET_S0_S0_j", scope: !3, file: !3, line: 48, type: !868, scopeLine: 48, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !187, retainedNodes: !870)
!868 = !DISubroutineType(types: !869)
!869 = !{!7, !7, !7, !6}
!870 = !{!871, !872, !873}
!871 = !DILocalVariable(name: "value", arg: 1, scope: !867, file: !3, line: 48, type: !7)
!872 = !DILocalVariable(name: "bound", arg: 2, scope: !867, file: !3, line: 48, type: !7)
!873 = !DILocalVariable(name: "slot", arg: 3, scope: !867, file: !3, line: 48, type: !6)
!874 = !DILocation(line: 0, scope: !867)
!875 = !DILocation(line: 49, column: 24, scope: !876)
!876 = distinct !DILexicalBlock(scope: !867, file: !3, line: 49, column: 7)
!877 = !DILocation(line: 49, column: 15, scope: !876)
!878 = !DILocation(line: 49, column: 33, scope: !876)
!879 = !DILocation(line: 50, column: 10, scope: !867)
!880 = !DILocation(line: 50, column: 3, scope: !867)
!881 = !DILocation(line: 0, scope: !142)
!882 = !DILocation(line: 78, column: 21, scope: !152)
!883 = !DILocation(line: 0, scope: !152)
!884 = !DILocation(line: 78, column: 36, scope: !885)
!885 = distinct !DILexicalBlock(scope: !152, file: !3, line: 78, column: 3)
!886 = !DILocation(line: 78, column: 3, scope: !152)
!887 = !DILocation(line: 78, column: 58, scope: !885)
!888 = !DILocation(line: 78, column: 66, scope: !885)
!889 = !DILocation(line: 79, column: 3, scope: !142)
!890 = !DILocation(line: 0, scope: !154)
!891 = !DILocation(line: 80, column: 36, scope: !892)
!892 = distinct !DILexicalBlock(scope: !154, file: !3, line: 80, column: 3)
!893 = !DILocation(line: 80, column: 3, scope: !154)
!894 = !DILocation(line: 81, column: 3, scope: !142)
!895 = !DILocation(line: 0, scope: !156)
!896 = !DILocation(line: 82, column: 3, scope: !156)
!897 = !DILocation(line: 82, column: 69, scope: !898)
!898 = distinct !DILexicalBlock(scope: !156, file: !3, line: 82, column: 3)
!899 = !DILocation(line: 82, column: 77, scope: !898)
!900 = !DILocation(line: 82, column: 58, scope: !898)
!901 = !DILocation(line: 83, column: 1, scope: !142)
!902 = !DILocation(line: 80, column: 84, scope: !892)
!903 = !DILocation(line: 80, column: 91, scope: !892)
!904 = !DILocation(line: 80, column: 70, scope: !892)
!905 = !DILocation(line: 80, column: 59, scope: !892)
!906 = !DILocation(line: 80, column: 47, scope: !892)
!907 = distinct !{!907, !893, !908, !435, !436}
!908 = !DILocation(line: 80, column: 101, scope: !154)
!909 = !DILocation(line: 0, scope: !161)
!910 = !DILocation(line: 78, column: 21, scope: !167)
!911 = !DILocation(line: 0, scope: !167)
!912 = !DILocation(line: 78, column: 3, scope: !167)
!913 = !DILocation(line: 79, column: 3, scope: !161)
!914 = !DILocation(line: 0, scope: !169)
!915 = !DILocation(line: 80, column: 36, scope: !916)
!916 = distinct !DILexicalBlock(scope: !169, file: !3, line: 80, column: 3)
!917 = !DILocation(line: 80, column: 3, scope: !169)
!918 = !DILocation(line: 78, column: 58, scope: !919)
!919 = distinct !DILexicalBlock(scope: !167, file: !3, line: 78, column: 3)
!920 = !DILocation(line: 78, column: 66, scope: !919)
!921 = !DILocation(line: 78, column: 46, scope: !919)
!922 = !DILocation(line: 78, column: 36, scope: !919)
!923 = distinct !{!923, !912, !924, !435, !436}
!924 = !DILocation(line: 78, column: 68, scope: !167)
!925 = !DILocation(line: 81, column: 3, scope: !161)
!926 = !DILocation(line: 0, scope: !171)
!927 = !DILocation(line: 82, column: 3, scope: !171)
!928 = !DILocation(line: 80, column: 84, scope: !916)
!929 = !DILocation(line: 80, column: 91, scope: !916)
!930 = !DILocation(line: 80, column: 70, scope: !916)
!931 = !DILocation(line: 80, column: 59, scope: !916)
!932 = !DILocation(line: 80, column: 47, scope: !916)
!933 = distinct !{!933, !917, !934, !435, !436}
!934 = !DILocation(line: 80, column: 101, scope: !169)
!935 = !DILocation(line: 83, column: 1, scope: !161)
!936 = !DILocation(line: 82, column: 69, scope: !937)
!937 = distinct !DILexicalBlock(scope: !171, file: !3, line: 82, column: 3)
!938 = !DILocation(line: 82, column: 77, scope: !937)
!939 = !DILocation(line: 82, column: 58, scope: !937)
!940 = !DILocation(line: 82, column: 46, scope: !937)
!941 = !DILocation(line: 82, column: 36, scope: !937)
!942 = distinct !{!942, !927, !943, !435, !436}
!943 = !DILocation(line: 82, column: 84, scope: !171)
!944 = !DILocation(line: 0, scope: !175)
!945 = !DILocation(line: 87, column: 21, scope: !184)
!946 = !DILocation(line: 0, scope: !184)
!947 = !DILocation(line: 87, column: 3, scope: !184)
!948 = !DILocation(line: 88, column: 3, scope: !175)
!949 = !DILocation(line: 0, scope: !186)
!950 = !DILocation(line: 89, column: 3, scope: !186)
!951 = !DILocation(line: 87, column: 89, scope: !952)
!952 = distinct !DILexicalBlock(scope: !184, file: !3, line: 87, column: 3)
!953 = !DILocation(line: 87, column: 94, scope: !952)
!954 = !DILocation(line: 87, column: 102, scope: !952)
!955 = !DILocation(line: 87, column: 84, scope: !952)
!956 = !DILocation(line: 87, column: 61, scope: !952)
!957 = !DILocation(line: 87, column: 82, scope: !952)
!958 = !DILocation(line: 87, column: 49, scope: !952)
!959 = !DILocation(line: 87, column: 36, scope: !952)
!960 = distinct !{!960, !947, !961, !435, !436}
!961 = !DILocation(line: 87, column: 110, scope: !184)
!962 = !DILocation(line: 90, column: 1, scope: !175)
!963 = !DILocation(line: 89, column: 107, scope: !964)
!964 = distinct !DILexicalBlock(scope: !186, file: !3, line: 89, column: 3)
!965 = !DILocation(line: 89, column: 92, scope: !964)
!966 = !DILocation(line: 89, column: 72, scope: !964)
!967 = !DILocation(line: 89, column: 80, scope: !964)
!968 = !DILocation(line: 89, column: 61, scope: !964)
!969 = !DILocation(line: 89, column: 90, scope: !964)
!970 = !DILocation(line: 89, column: 49, scope: !964)
!971 = !DILocation(line: 89, column: 36, scope: !964)
!972 = distinct !{!972, !950, !973, !435, !436}
!973 = !DILocation(line: 89, column: 111, scope: !186)
!974 = distinct !DISubprogram(name: "convolve<float>", linkageName: "_Z8convolveIfEvPKT_PKdPS0_j", scope: !3, file: !3, line: 94, type: !975, scopeLine: 94, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !187, retainedNodes: !977)
!975 = !DISubroutineType(types: !976)
!976 = !{null, !145, !227, !178, !6}
!977 = !{!978, !979, !980, !981, !982, !984, !985}
!978 = !DILocalVariable(name: "in", arg: 1, scope: !974, file: !3, line: 94, type: !145)
!979 = !DILocalVariable(name: "weights", arg: 2, scope: !974, file: !3, line: 94, type: !227)
!980 = !DILocalVariable(name: "out", arg: 3, scope: !974, file: !3, line: 94, type: !178)
!981 = !DILocalVariable(name: "width", arg: 4, scope: !974, file: !3, line: 94, type: !6)
!982 = !DILocalVariable(name: "i", scope: !983, file: !3, line: 95, type: !6)
!983 = distinct !DILexicalBlock(scope: !974, file: !3, line: 95, column: 3)
!984 = !DILocalVariable(name: "sum", scope: !974, file: !3, line: 97, type: !8)
!985 = !DILocalVariable(name: "i", scope: !986, file: !3, line: 98, type: !6)
!986 = distinct !DILexicalBlock(scope: !974, file: !3, line: 98, column: 3)
!987 = !DILocation(line: 0, scope: !974)
!988 = !DILocation(line: 95, column: 21, scope: !983)
!989 = !DILocation(line: 0, scope: !983)
!990 = !DILocation(line: 95, column: 36, scope: !991)
!991 = distinct !DILexicalBlock(scope: !983, file: !3, line: 95, column: 3)
!992 = !DILocation(line: 95, column: 3, scope: !983)
!993 = !DILocation(line: 96, column: 3, scope: !974)
!994 = !DILocation(line: 0, scope: !986)
!995 = !DILocation(line: 98, column: 26, scope: !996)
!996 = distinct !DILexicalBlock(scope: !986, file: !3, line: 98, column: 3)
!997 = !DILocation(line: 98, column: 3, scope: !986)
!998 = !DILocation(line: 95, column: 69, scope: !991)
!999 = !DILocation(line: 95, column: 59, scope: !991)
!1000 = !DILocation(line: 95, column: 67, scope: !991)
!1001 = !DILocation(line: 95, column: 47, scope: !991)
!1002 = distinct !{!1002, !992, !1003, !435, !436}
!1003 = !DILocation(line: 95, column: 78, scope: !983)
!1004 = !DILocation(line: 99, column: 24, scope: !974)
!1005 = !DILocation(line: 99, column: 3, scope: !974)
!1006 = !DILocation(line: 99, column: 20, scope: !974)
!1007 = !DILocation(line: 100, column: 1, scope: !974)
!1008 = !DILocation(line: 98, column: 47, scope: !996)
!1009 = !DILocation(line: 98, column: 72, scope: !996)
!1010 = !DILocation(line: 98, column: 57, scope: !996)
!1011 = !DILocation(line: 98, column: 55, scope: !996)
!1012 = !DILocation(line: 98, column: 44, scope: !996)
!1013 = !DILocation(line: 98, column: 36, scope: !996)
!1014 = distinct !{!1014, !997, !1015, !435, !436}
!1015 = !DILocation(line: 98, column: 75, scope: !986)
!1016 = !DILocation(line: 0, scope: !191)
!1017 = !DILocation(line: 114, column: 7, scope: !1018)
!1018 = distinct !DILexicalBlock(scope: !191, file: !3, line: 114, column: 7)
!1019 = !DILocation(line: 114, column: 19, scope: !1018)
!1020 = !DILocation(line: 115, column: 3, scope: !202)
!1021 = !DILocation(line: 114, column: 42, scope: !1018)
!1022 = !{!1023, !375, i64 0}
!1023 = !{!"_ZTS14DenoiseStorageIfLj72EE", !375, i64 0, !376, i64 4}
!1024 = !DILocation(line: 114, column: 25, scope: !1018)
!1025 = !DILocation(line: 117, column: 3, scope: !191)
!1026 = !DILocation(line: 0, scope: !205)
!1027 = !DILocation(line: 119, column: 3, scope: !205)
!1028 = !DILocation(line: 0, scope: !202)
!1029 = !DILocation(line: 116, column: 55, scope: !1030)
!1030 = distinct !DILexicalBlock(scope: !202, file: !3, line: 115, column: 3)
!1031 = !DILocation(line: 116, column: 62, scope: !1030)
!1032 = !DILocation(line: 116, column: 74, scope: !1030)
!1033 = !DILocation(line: 116, column: 70, scope: !1030)
!1034 = !DILocation(line: 116, column: 50, scope: !1030)
!1035 = !DILocation(line: 116, column: 40, scope: !1030)
!1036 = !DILocation(line: 116, column: 5, scope: !1030)
!1037 = !DILocation(line: 116, column: 38, scope: !1030)
!1038 = !DILocation(line: 115, column: 53, scope: !1030)
!1039 = !DILocation(line: 115, column: 36, scope: !1030)
!1040 = distinct !{!1040, !1020, !1041, !435, !436}
!1041 = !DILocation(line: 116, column: 91, scope: !202)
!1042 = !DILocation(line: 126, column: 3, scope: !191)
!1043 = !DILocation(line: 127, column: 3, scope: !191)
!1044 = !DILocation(line: 127, column: 32, scope: !191)
!1045 = !DILocation(line: 128, column: 3, scope: !191)
!1046 = !DILocation(line: 129, column: 61, scope: !191)
!1047 = !DILocation(line: 129, column: 33, scope: !191)
!1048 = !DILocation(line: 129, column: 23, scope: !191)
!1049 = !DILocation(line: 129, column: 79, scope: !191)
!1050 = !DILocation(line: 129, column: 71, scope: !191)
!1051 = !DILocation(line: 129, column: 67, scope: !191)
!1052 = !DILocation(line: 129, column: 12, scope: !191)
!1053 = !DILocation(line: 129, column: 3, scope: !191)
!1054 = !DILocation(line: 129, column: 21, scope: !191)
!1055 = !DILocation(line: 130, column: 1, scope: !191)
!1056 = !DILocation(line: 120, column: 20, scope: !207)
!1057 = !DILocation(line: 0, scope: !207)
!1058 = !DILocation(line: 120, column: 38, scope: !207)
!1059 = !DILocation(line: 120, column: 45, scope: !207)
!1060 = !DILocation(line: 121, column: 17, scope: !207)
!1061 = !DILocation(line: 121, column: 42, scope: !207)
!1062 = !DILocation(line: 121, column: 40, scope: !207)
!1063 = !DILocation(line: 121, column: 67, scope: !207)
!1064 = !DILocation(line: 121, column: 65, scope: !207)
!1065 = !DILocation(line: 121, column: 92, scope: !207)
!1066 = !DILocation(line: 121, column: 90, scope: !207)
!1067 = !DILocation(line: 121, column: 116, scope: !207)
!1068 = !DILocation(line: 122, column: 9, scope: !1069)
!1069 = distinct !DILexicalBlock(scope: !207, file: !3, line: 122, column: 9)
!1070 = !DILocation(line: 122, column: 32, scope: !1069)
!1071 = !DILocation(line: 122, column: 28, scope: !1069)
!1072 = !DILocation(line: 122, column: 42, scope: !1069)
!1073 = !DILocation(line: 123, column: 33, scope: !207)
!1074 = !DILocation(line: 123, column: 11, scope: !207)
!1075 = !DILocation(line: 124, column: 17, scope: !207)
!1076 = !DILocation(line: 124, column: 29, scope: !207)
!1077 = !DILocation(line: 124, column: 5, scope: !207)
!1078 = !DILocation(line: 124, column: 34, scope: !207)
!1079 = !DILocation(line: 119, column: 53, scope: !208)
!1080 = !DILocation(line: 119, column: 36, scope: !208)
!1081 = distinct !{!1081, !1027, !1082, !435, !436}
!1082 = !DILocation(line: 125, column: 3, scope: !205)
!1083 = distinct !DISubprogram(name: "mean<double>", linkageName: "_Z4meanIdEvPKT_PS0_", scope: !3, file: !3, line: 53, type: !1084, scopeLine: 53, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !269, retainedNodes: !1086)
!1084 = !DISubroutineType(types: !1085)
!1085 = !{null, !227, !260}
!1086 = !{!1087, !1088}
!1087 = !DILocalVariable(name: "in", arg: 1, scope: !1083, file: !3, line: 53, type: !227)
!1088 = !DILocalVariable(name: "out", arg: 2, scope: !1083, file: !3, line: 53, type: !260)
!1089 = !DILocation(line: 0, scope: !1083)
!1090 = !DILocation(line: 54, column: 34, scope: !1083)
!1091 = !DILocation(line: 54, column: 45, scope: !1083)
!1092 = !DILocation(line: 54, column: 57, scope: !1083)
!1093 = !DILocation(line: 54, column: 55, scope: !1083)
!1094 = !DILocation(line: 54, column: 31, scope: !1083)
!1095 = !DILocation(line: 54, column: 21, scope: !1083)
!1096 = !DILocation(line: 54, column: 71, scope: !1083)
!1097 = !DILocation(line: 54, column: 3, scope: !1083)
!1098 = !DILocation(line: 54, column: 19, scope: !1083)
!1099 = !DILocation(line: 55, column: 1, scope: !1083)
!1100 = !DILocation(line: 0, scope: !351)
!1101 = !DILocation(line: 17, column: 11, scope: !351)
!1102 = !DILocation(line: 17, column: 3, scope: !351)
!1103 = !DILocation(line: 17, column: 24, scope: !351)
!1104 = !DILocation(line: 0, scope: !357)
!1105 = !DILocation(line: 18, column: 3, scope: !357)
!1106 = !DILocation(line: 22, column: 3, scope: !351)
!1107 = !DILocation(line: 23, column: 10, scope: !351)
!1108 = !DILocation(line: 23, column: 3, scope: !351)
!1109 = !DILocation(line: 19, column: 5, scope: !1110)
!1110 = distinct !DILexicalBlock(scope: !1111, file: !3, line: 18, column: 54)
!1111 = distinct !DILexicalBlock(scope: !357, file: !3, line: 18, column: 3)
!1112 = !DILocation(line: 20, column: 21, scope: !1113)
!1113 = distinct !DILexicalBlock(scope: !1110, file: !3, line: 20, column: 9)
!1114 = !DILocation(line: 20, column: 9, scope: !1113)
!1115 = !DILocation(line: 20, column: 53, scope: !1113)
!1116 = !DILocation(line: 20, column: 50, scope: !1113)
!1117 = !DILocation(line: 20, column: 29, scope: !1113)
!1118 = !DILocation(line: 18, column: 48, scope: !1111)
!1119 = !DILocation(line: 18, column: 37, scope: !1111)
!1120 = distinct !{!1120, !1105, !1121, !435, !436}
!1121 = !DILocation(line: 21, column: 3, scope: !357)
!1122 = distinct !DISubprogram(name: "variance<double>", linkageName: "_Z8varianceIdEvPKT_PS0_", scope: !3, file: !3, line: 57, type: !1084, scopeLine: 57, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !269, retainedNodes: !1123)
!1123 = !{!1124, !1125, !1126, !1127}
!1124 = !DILocalVariable(name: "in", arg: 1, scope: !1122, file: !3, line: 57, type: !227)
!1125 = !DILocalVariable(name: "out", arg: 2, scope: !1122, file: !3, line: 57, type: !260)
!1126 = !DILocalVariable(name: "pixel", scope: !1122, file: !3, line: 58, type: !8)
!1127 = !DILocalVariable(name: "offset", scope: !1122, file: !3, line: 59, type: !8)
!1128 = !DILocation(line: 0, scope: !1122)
!1129 = !DILocation(line: 58, column: 16, scope: !1122)
!1130 = !DILocation(line: 58, column: 27, scope: !1122)
!1131 = !DILocation(line: 58, column: 39, scope: !1122)
!1132 = !DILocation(line: 58, column: 37, scope: !1122)
!1133 = !DILocation(line: 58, column: 13, scope: !1122)
!1134 = !DILocation(line: 59, column: 22, scope: !1122)
!1135 = !DILocation(line: 59, column: 39, scope: !1122)
!1136 = !DILocation(line: 59, column: 20, scope: !1122)
!1137 = !DILocation(line: 60, column: 38, scope: !1122)
!1138 = !DILocation(line: 60, column: 21, scope: !1122)
!1139 = !DILocation(line: 60, column: 48, scope: !1122)
!1140 = !DILocation(line: 60, column: 3, scope: !1122)
!1141 = !DILocation(line: 60, column: 19, scope: !1122)
!1142 = !DILocation(line: 61, column: 1, scope: !1122)
!1143 = distinct !DISubprogram(name: "integral<double>", linkageName: "_Z8integralIdEvPT_", scope: !3, file: !3, line: 63, type: !1144, scopeLine: 63, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !269, retainedNodes: !1146)
!1144 = !DISubroutineType(types: !1145)
!1145 = !{null, !260}
!1146 = !{!1147}
!1147 = !DILocalVariable(name: "row", arg: 1, scope: !1143, file: !3, line: 63, type: !260)
!1148 = !DILocation(line: 0, scope: !1143)
!1149 = !DILocation(line: 63, column: 85, scope: !1143)
!1150 = !DILocation(line: 63, column: 81, scope: !1143)
!1151 = !DILocation(line: 63, column: 70, scope: !1143)
!1152 = !DILocation(line: 63, column: 68, scope: !1143)
!1153 = !DILocation(line: 63, column: 100, scope: !1143)
!1154 = !DILocation(line: 0, scope: !360)
!1155 = !DILocation(line: 0, scope: !365)
!1156 = !DILocation(line: 29, column: 3, scope: !365)
!1157 = !DILocation(line: 34, column: 3, scope: !360)
!1158 = !DILocation(line: 30, column: 5, scope: !1159)
!1159 = distinct !DILexicalBlock(scope: !1160, file: !3, line: 29, column: 65)
!1160 = distinct !DILexicalBlock(scope: !365, file: !3, line: 29, column: 3)
!1161 = !DILocation(line: 30, column: 29, scope: !1159)
!1162 = !DILocation(line: 31, column: 5, scope: !1159)
!1163 = !DILocation(line: 32, column: 21, scope: !1164)
!1164 = distinct !DILexicalBlock(scope: !1159, file: !3, line: 32, column: 9)
!1165 = !DILocation(line: 32, column: 9, scope: !1164)
!1166 = !DILocation(line: 32, column: 39, scope: !1164)
!1167 = !DILocation(line: 32, column: 36, scope: !1164)
!1168 = !DILocation(line: 32, column: 30, scope: !1164)
!1169 = !DILocation(line: 29, column: 48, scope: !1160)
!1170 = !DILocation(line: 29, column: 59, scope: !1160)
!1171 = !DILocation(line: 29, column: 32, scope: !1160)
!1172 = distinct !{!1172, !1156, !1173, !435, !436}
!1173 = !DILocation(line: 33, column: 3, scope: !365)
!1174 = distinct !DISubprogram(name: "cumulative_share<double>", linkageName: "_Z16cumulative_shareIdEvPT_", scope: !3, file: !3, line: 65, type: !1144, scopeLine: 65, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !269, retainedNodes: !1175)
!1175 = !{!1176, !1177}
!1176 = !DILocalVariable(name: "row", arg: 1, scope: !1174, file: !3, line: 65, type: !260)
!1177 = !DILocalVariable(name: "pixel", scope: !1174, file: !3, line: 66, type: !8)
!1178 = !DILocation(line: 0, scope: !1174)
!1179 = !DILocation(line: 66, column: 17, scope: !1174)
!1180 = !DILocation(line: 66, column: 13, scope: !1174)
!1181 = !DILocation(line: 67, column: 22, scope: !1174)
!1182 = !DILocation(line: 67, column: 40, scope: !1174)
!1183 = !DILocation(line: 67, column: 51, scope: !1174)
!1184 = !DILocation(line: 67, column: 49, scope: !1174)
!1185 = !DILocation(line: 67, column: 20, scope: !1174)
!1186 = !DILocation(line: 68, column: 1, scope: !1174)
!1187 = distinct !DISubprogram(name: "gain<double>", linkageName: "_Z4gainIdEvPT_S0_", scope: !3, file: !3, line: 70, type: !1188, scopeLine: 70, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !269, retainedNodes: !1190)
!1188 = !DISubroutineType(types: !1189)
!1189 = !{null, !260, !8}
!1190 = !{!1191, !1192}
!1191 = !DILocalVariable(name: "row", arg: 1, scope: !1187, file: !3, line: 70, type: !260)
!1192 = !DILocalVariable(name: "factor", arg: 2, scope: !1187, file: !3, line: 70, type: !8)
!1193 = !DILocation(line: 0, scope: !1187)
!1194 = !DILocation(line: 70, column: 61, scope: !1187)
!1195 = !DILocation(line: 70, column: 57, scope: !1187)
!1196 = !DILocation(line: 70, column: 74, scope: !1187)
!1197 = !DILocation(line: 70, column: 85, scope: !1187)
!1198 = distinct !DISubprogram(name: "clamp<double>", linkageName: "_Z5clampIdEvPT_S0_", scope: !3, file: !3, line: 72, type: !1188, scopeLine: 72, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !269, retainedNodes: !1199)
!1199 = !{!1200, !1201}
!1200 = !DILocalVariable(name: "row", arg: 1, scope: !1198, file: !3, line: 72, type: !260)
!1201 = !DILocalVariable(name: "bound", arg: 2, scope: !1198, file: !3, line: 72, type: !8)
!1202 = !DILocation(line: 0, scope: !1198)
!1203 = !DILocation(line: 73, column: 36, scope: !1198)
!1204 = !DILocation(line: 73, column: 32, scope: !1198)
!1205 = !DILocation(line: 73, column: 22, scope: !1198)
!1206 = !DILocation(line: 73, column: 20, scope: !1198)
!1207 = !DILocation(line: 74, column: 1, scope: !1198)
!1208 = distinct !DISubprogram(name: "plausible<double>", linkageName: "_Z9plausibleIdET_S0_S0_j", scope: !3, file: !3, line: 48, type: !1209, scopeLine: 48, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !269, retainedNodes: !1211)
!1209 = !DISubroutineType(types: !1210)
!1210 = !{!8, !8, !8, !6}
!1211 = !{!1212, !1213, !1214}
!1212 = !DILocalVariable(name: "value", arg: 1, scope: !1208, file: !3, line: 48, type: !8)
!1213 = !DILocalVariable(name: "bound", arg: 2, scope: !1208, file: !3, line: 48, type: !8)
!1214 = !DILocalVariable(name: "slot", arg: 3, scope: !1208, file: !3, line: 48, type: !6)
!1215 = !DILocation(line: 0, scope: !1208)
!1216 = !DILocation(line: 49, column: 24, scope: !1217)
!1217 = distinct !DILexicalBlock(scope: !1208, file: !3, line: 49, column: 7)
!1218 = !DILocation(line: 49, column: 15, scope: !1217)
!1219 = !DILocation(line: 49, column: 33, scope: !1217)
!1220 = !DILocation(line: 50, column: 10, scope: !1208)
!1221 = !DILocation(line: 50, column: 3, scope: !1208)
!1222 = !DILocation(line: 0, scope: !224)
!1223 = !DILocation(line: 78, column: 21, scope: !234)
!1224 = !DILocation(line: 0, scope: !234)
!1225 = !DILocation(line: 78, column: 36, scope: !1226)
!1226 = distinct !DILexicalBlock(scope: !234, file: !3, line: 78, column: 3)
!1227 = !DILocation(line: 78, column: 3, scope: !234)
!1228 = !DILocation(line: 78, column: 58, scope: !1226)
!1229 = !DILocation(line: 78, column: 66, scope: !1226)
!1230 = !DILocation(line: 79, column: 3, scope: !224)
!1231 = !DILocation(line: 0, scope: !236)
!1232 = !DILocation(line: 80, column: 36, scope: !1233)
!1233 = distinct !DILexicalBlock(scope: !236, file: !3, line: 80, column: 3)
!1234 = !DILocation(line: 80, column: 3, scope: !236)
!1235 = !DILocation(line: 81, column: 3, scope: !224)
!1236 = !DILocation(line: 0, scope: !238)
!1237 = !DILocation(line: 82, column: 3, scope: !238)
!1238 = !DILocation(line: 82, column: 69, scope: !1239)
!1239 = distinct !DILexicalBlock(scope: !238, file: !3, line: 82, column: 3)
!1240 = !DILocation(line: 82, column: 77, scope: !1239)
!1241 = !DILocation(line: 82, column: 58, scope: !1239)
!1242 = !DILocation(line: 83, column: 1, scope: !224)
!1243 = !DILocation(line: 80, column: 84, scope: !1233)
!1244 = !DILocation(line: 80, column: 91, scope: !1233)
!1245 = !DILocation(line: 80, column: 70, scope: !1233)
!1246 = !DILocation(line: 80, column: 59, scope: !1233)
!1247 = !DILocation(line: 80, column: 47, scope: !1233)
!1248 = distinct !{!1248, !1234, !1249, !435, !436}
!1249 = !DILocation(line: 80, column: 101, scope: !236)
!1250 = !DILocation(line: 0, scope: !243)
!1251 = !DILocation(line: 78, column: 21, scope: !249)
!1252 = !DILocation(line: 0, scope: !249)
!1253 = !DILocation(line: 78, column: 3, scope: !249)
!1254 = !DILocation(line: 79, column: 3, scope: !243)
!1255 = !DILocation(line: 0, scope: !251)
!1256 = !DILocation(line: 80, column: 36, scope: !1257)
!1257 = distinct !DILexicalBlock(scope: !251, file: !3, line: 80, column: 3)
!1258 = !DILocation(line: 80, column: 3, scope: !251)
!1259 = !DILocation(line: 78, column: 58, scope: !1260)
!1260 = distinct !DILexicalBlock(scope: !249, file: !3, line: 78, column: 3)
!1261 = !DILocation(line: 78, column: 66, scope: !1260)
!1262 = !DILocation(line: 78, column: 46, scope: !1260)
!1263 = !DILocation(line: 78, column: 36, scope: !1260)
!1264 = distinct !{!1264, !1253, !1265, !435, !436}
!1265 = !DILocation(line: 78, column: 68, scope: !249)
!1266 = !DILocation(line: 81, column: 3, scope: !243)
!1267 = !DILocation(line: 0, scope: !253)
!1268 = !DILocation(line: 82, column: 3, scope: !253)
!1269 = !DILocation(line: 80, column: 84, scope: !1257)
!1270 = !DILocation(line: 80, column: 91, scope: !1257)
!1271 = !DILocation(line: 80, column: 70, scope: !1257)
!1272 = !DILocation(line: 80, column: 59, scope: !1257)
!1273 = !DILocation(line: 80, column: 47, scope: !1257)
!1274 = distinct !{!1274, !1258, !1275, !435, !436}
!1275 = !DILocation(line: 80, column: 101, scope: !251)
!1276 = !DILocation(line: 83, column: 1, scope: !243)
!1277 = !DILocation(line: 82, column: 69, scope: !1278)
!1278 = distinct !DILexicalBlock(scope: !253, file: !3, line: 82, column: 3)
!1279 = !DILocation(line: 82, column: 77, scope: !1278)
!1280 = !DILocation(line: 82, column: 58, scope: !1278)
!1281 = !DILocation(line: 82, column: 46, scope: !1278)
!1282 = !DILocation(line: 82, column: 36, scope: !1278)
!1283 = distinct !{!1283, !1268, !1284, !435, !436}
!1284 = !DILocation(line: 82, column: 84, scope: !253)
!1285 = !DILocation(line: 0, scope: !257)
!1286 = !DILocation(line: 87, column: 21, scope: !266)
!1287 = !DILocation(line: 0, scope: !266)
!1288 = !DILocation(line: 87, column: 3, scope: !266)
!1289 = !DILocation(line: 88, column: 3, scope: !257)
!1290 = !DILocation(line: 0, scope: !268)
!1291 = !DILocation(line: 89, column: 3, scope: !268)
!1292 = !DILocation(line: 87, column: 89, scope: !1293)
!1293 = distinct !DILexicalBlock(scope: !266, file: !3, line: 87, column: 3)
!1294 = !DILocation(line: 87, column: 94, scope: !1293)
!1295 = !DILocation(line: 87, column: 102, scope: !1293)
!1296 = !DILocation(line: 87, column: 84, scope: !1293)
!1297 = !DILocation(line: 87, column: 61, scope: !1293)
!1298 = !DILocation(line: 87, column: 82, scope: !1293)
!1299 = !DILocation(line: 87, column: 49, scope: !1293)
!1300 = !DILocation(line: 87, column: 36, scope: !1293)
!1301 = distinct !{!1301, !1288, !1302, !435, !436}
!1302 = !DILocation(line: 87, column: 110, scope: !266)
!1303 = !DILocation(line: 90, column: 1, scope: !257)
!1304 = !DILocation(line: 89, column: 107, scope: !1305)
!1305 = distinct !DILexicalBlock(scope: !268, file: !3, line: 89, column: 3)
!1306 = !DILocation(line: 89, column: 92, scope: !1305)
!1307 = !DILocation(line: 89, column: 72, scope: !1305)
!1308 = !DILocation(line: 89, column: 80, scope: !1305)
!1309 = !DILocation(line: 89, column: 61, scope: !1305)
!1310 = !DILocation(line: 89, column: 90, scope: !1305)
!1311 = !DILocation(line: 89, column: 49, scope: !1305)
!1312 = !DILocation(line: 89, column: 36, scope: !1305)
!1313 = distinct !{!1313, !1291, !1314, !435, !436}
!1314 = !DILocation(line: 89, column: 111, scope: !268)
!1315 = distinct !DISubprogram(name: "convolve<double>", linkageName: "_Z8convolveIdEvPKT_PKdPS0_j", scope: !3, file: !3, line: 94, type: !1316, scopeLine: 94, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !269, retainedNodes: !1318)
!1316 = !DISubroutineType(types: !1317)
!1317 = !{null, !227, !227, !260, !6}
!1318 = !{!1319, !1320, !1321, !1322, !1323, !1325, !1326}
!1319 = !DILocalVariable(name: "in", arg: 1, scope: !1315, file: !3, line: 94, type: !227)
!1320 = !DILocalVariable(name: "weights", arg: 2, scope: !1315, file: !3, line: 94, type: !227)
!1321 = !DILocalVariable(name: "out", arg: 3, scope: !1315, file: !3, line: 94, type: !260)
!1322 = !DILocalVariable(name: "width", arg: 4, scope: !1315, file: !3, line: 94, type: !6)
!1323 = !DILocalVariable(name: "i", scope: !1324, file: !3, line: 95, type: !6)
!1324 = distinct !DILexicalBlock(scope: !1315, file: !3, line: 95, column: 3)
!1325 = !DILocalVariable(name: "sum", scope: !1315, file: !3, line: 97, type: !8)
!1326 = !DILocalVariable(name: "i", scope: !1327, file: !3, line: 98, type: !6)
!1327 = distinct !DILexicalBlock(scope: !1315, file: !3, line: 98, column: 3)
!1328 = !DILocation(line: 0, scope: !1315)
!1329 = !DILocation(line: 95, column: 21, scope: !1324)
!1330 = !DILocation(line: 0, scope: !1324)
!1331 = !DILocation(line: 95, column: 36, scope: !1332)
!1332 = distinct !DILexicalBlock(scope: !1324, file: !3, line: 95, column: 3)
!1333 = !DILocation(line: 95, column: 3, scope: !1324)
!1334 = !DILocation(line: 96, column: 3, scope: !1315)
!1335 = !DILocation(line: 0, scope: !1327)
!1336 = !DILocation(line: 98, column: 26, scope: !1337)
!1337 = distinct !DILexicalBlock(scope: !1327, file: !3, line: 98, column: 3)
!1338 = !DILocation(line: 98, column: 3, scope: !1327)
!1339 = !DILocation(line: 95, column: 69, scope: !1332)
!1340 = !DILocation(line: 95, column: 59, scope: !1332)
!1341 = !DILocation(line: 95, column: 67, scope: !1332)
!1342 = !DILocation(line: 95, column: 47, scope: !1332)
!1343 = distinct !{!1343, !1333, !1344, !435, !436}
!1344 = !DILocation(line: 95, column: 78, scope: !1324)
!1345 = !DILocation(line: 99, column: 3, scope: !1315)
!1346 = !DILocation(line: 99, column: 20, scope: !1315)
!1347 = !DILocation(line: 100, column: 1, scope: !1315)
!1348 = !DILocation(line: 98, column: 47, scope: !1337)
!1349 = !DILocation(line: 98, column: 72, scope: !1337)
!1350 = !DILocation(line: 98, column: 57, scope: !1337)
!1351 = !DILocation(line: 98, column: 55, scope: !1337)
!1352 = !DILocation(line: 98, column: 44, scope: !1337)
!1353 = !DILocation(line: 98, column: 36, scope: !1337)
!1354 = distinct !{!1354, !1338, !1355, !435, !436}
!1355 = !DILocation(line: 98, column: 75, scope: !1327)
!1356 = !DILocation(line: 0, scope: !273)
!1357 = !DILocation(line: 114, column: 7, scope: !1358)
!1358 = distinct !DILexicalBlock(scope: !273, file: !3, line: 114, column: 7)
!1359 = !DILocation(line: 114, column: 19, scope: !1358)
!1360 = !DILocation(line: 115, column: 3, scope: !284)
!1361 = !DILocation(line: 114, column: 42, scope: !1358)
!1362 = !{!1363, !375, i64 0}
!1363 = !{!"_ZTS14DenoiseStorageIdLj72EE", !375, i64 0, !376, i64 8}
!1364 = !DILocation(line: 114, column: 25, scope: !1358)
!1365 = !DILocation(line: 117, column: 3, scope: !273)
!1366 = !DILocation(line: 0, scope: !287)
!1367 = !DILocation(line: 119, column: 3, scope: !287)
!1368 = !DILocation(line: 0, scope: !284)
!1369 = !DILocation(line: 116, column: 55, scope: !1370)
!1370 = distinct !DILexicalBlock(scope: !284, file: !3, line: 115, column: 3)
!1371 = !DILocation(line: 116, column: 62, scope: !1370)
!1372 = !DILocation(line: 116, column: 74, scope: !1370)
!1373 = !DILocation(line: 116, column: 70, scope: !1370)
!1374 = !DILocation(line: 116, column: 50, scope: !1370)
!1375 = !DILocation(line: 116, column: 40, scope: !1370)
!1376 = !DILocation(line: 116, column: 5, scope: !1370)
!1377 = !DILocation(line: 116, column: 38, scope: !1370)
!1378 = !DILocation(line: 115, column: 53, scope: !1370)
!1379 = !DILocation(line: 115, column: 36, scope: !1370)
!1380 = distinct !{!1380, !1360, !1381, !435, !436}
!1381 = !DILocation(line: 116, column: 91, scope: !284)
!1382 = !DILocation(line: 126, column: 3, scope: !273)
!1383 = !DILocation(line: 127, column: 3, scope: !273)
!1384 = !DILocation(line: 127, column: 32, scope: !273)
!1385 = !DILocation(line: 128, column: 3, scope: !273)
!1386 = !DILocation(line: 129, column: 61, scope: !273)
!1387 = !DILocation(line: 129, column: 33, scope: !273)
!1388 = !DILocation(line: 129, column: 23, scope: !273)
!1389 = !DILocation(line: 129, column: 79, scope: !273)
!1390 = !DILocation(line: 129, column: 71, scope: !273)
!1391 = !DILocation(line: 129, column: 67, scope: !273)
!1392 = !DILocation(line: 129, column: 12, scope: !273)
!1393 = !DILocation(line: 129, column: 3, scope: !273)
!1394 = !DILocation(line: 129, column: 21, scope: !273)
!1395 = !DILocation(line: 130, column: 1, scope: !273)
!1396 = !DILocation(line: 120, column: 20, scope: !289)
!1397 = !DILocation(line: 0, scope: !289)
!1398 = !DILocation(line: 120, column: 38, scope: !289)
!1399 = !DILocation(line: 120, column: 45, scope: !289)
!1400 = !DILocation(line: 121, column: 17, scope: !289)
!1401 = !DILocation(line: 121, column: 42, scope: !289)
!1402 = !DILocation(line: 121, column: 40, scope: !289)
!1403 = !DILocation(line: 121, column: 67, scope: !289)
!1404 = !DILocation(line: 121, column: 65, scope: !289)
!1405 = !DILocation(line: 121, column: 92, scope: !289)
!1406 = !DILocation(line: 121, column: 90, scope: !289)
!1407 = !DILocation(line: 121, column: 116, scope: !289)
!1408 = !DILocation(line: 122, column: 9, scope: !1409)
!1409 = distinct !DILexicalBlock(scope: !289, file: !3, line: 122, column: 9)
!1410 = !DILocation(line: 122, column: 32, scope: !1409)
!1411 = !DILocation(line: 122, column: 28, scope: !1409)
!1412 = !DILocation(line: 122, column: 42, scope: !1409)
!1413 = !DILocation(line: 123, column: 33, scope: !289)
!1414 = !DILocation(line: 123, column: 11, scope: !289)
!1415 = !DILocation(line: 124, column: 17, scope: !289)
!1416 = !DILocation(line: 124, column: 29, scope: !289)
!1417 = !DILocation(line: 124, column: 5, scope: !289)
!1418 = !DILocation(line: 124, column: 34, scope: !289)
!1419 = !DILocation(line: 119, column: 53, scope: !290)
!1420 = !DILocation(line: 119, column: 36, scope: !290)
!1421 = distinct !{!1421, !1367, !1422, !435, !436}
!1422 = !DILocation(line: 125, column: 3, scope: !287)
